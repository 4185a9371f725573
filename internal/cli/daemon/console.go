package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/web"
	"github.com/tirada/tirada/internal/web/guard"
)

const consoleHelp = `Order, watch and play in a browser, and through an API. Start it, and open the address that it prints. Alone it does all the work itself, and resumes unfinished orders. With --nats it is the front of a cluster, and --out must be the collector's storage.

With ` + guard.PasswordVariable + ` set, pages need a login and the API a bearer token. Without it the console listens on loopback only.

Examples:

	console
	console --listen :8090 --nats nats://localhost:4222 --out s3://print/orders --s3-endpoint http://localhost:9000`

type consoleFlags struct {
	Listen  string        `default:"127.0.0.1:8090" placeholder:"ADDR" help:"Where to serve. The default is ${default}."`
	Out     string        `placeholder:"DIR|s3://bucket/prefix" help:"Where orders are stored. Without --nats the default is out."`
	Workers *int          `placeholder:"N" help:"Without --nats: jobs to run at once. The default is one for each core."`
	Timeout time.Duration `default:"30s" help:"How long a request waits for a collector, or the start for storage."`
	NATS    cli.NATSFlags `embed:"" group:"NATS"`
	S3      cli.S3Flags   `embed:"" group:"S3"`
}

// Console runs the program "console", and exits.
func Console() {
	cli.Main(cli.Program{Name: "console", Help: consoleHelp, Quiet: true}, &consoleFlags{})
}

func (f *consoleFlags) Validate() error {
	switch isFront := f.NATS.URL != ""; {
	case isFront && f.Out == "":
		return errors.New("--out is missing; with --nats, give the storage that the collector writes")
	case isFront && f.Workers != nil:
		return errors.New("--workers has no effect with --nats, where separate workers make the files; leave one of the two out")
	case f.Timeout <= 0:
		return fmt.Errorf("--timeout is %v; give a time such as 30s", f.Timeout)
	default:
		return nil
	}
}

func (f *consoleFlags) Run(ctx context.Context, streams cli.Streams) error {
	return unlessStopped(ctx, f.serve(ctx, streams))
}

func (f *consoleFlags) serve(ctx context.Context, streams cli.Streams) error {
	password, tirada := os.Getenv(guard.PasswordVariable), f.S3.App()
	if err := guard.CheckAddress(f.Listen, password); err != nil {
		return problem.BadInput(err)
	}
	out, err := tirada.OpenStore(cmp.Or(f.Out, "out"))
	if err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Listen)
	if err != nil {
		return problem.BadInput(problem.Invalid("listen", "%w; give a free port, as in 127.0.0.1:8091", err))
	}
	defer listener.Close()
	probes := health.New()
	pipeline, err := f.pipeline(ctx, tirada, out, probes)
	if err != nil {
		return err
	}
	defer pipeline.Close()
	connected, cancel := pipeline.Conn.While(ctx)
	defer cancel()

	installation := tirada.NewInstallation(connected, pipeline, out)
	// Game nights and downloads go on without NATS, and the pages are what shows an outage.
	probes.SetReadiness(func() error { return nil })
	handler, err := web.New(web.Config{Installation: installation, Password: password, Probes: probes.Handler(ctx), Version: cli.Version()})
	if err != nil {
		return err
	}
	fmt.Fprintf(streams.Out, "The console is at http://%s, with its orders in %s\n", listener.Addr(), out.Locate("."))
	return cmp.Or(web.Serve(connected, listener, handler), context.Cause(connected))
}

// pipeline starts one in this process, or waits for NATS as the other roles do.
func (f *consoleFlags) pipeline(ctx context.Context, tirada app.App, out store.Store, probes *health.Server) (*app.Pipeline, error) {
	if f.NATS.URL == "" {
		workers := *cmp.Or(f.Workers, new(runtime.GOMAXPROCS(0)))
		return tirada.StartWith(ctx, standalone.Config{Store: out, Workers: workers, Daemon: true, Version: cli.Version(), Metrics: probes.Metrics}, f.Timeout)
	}
	// The collector probes the storage. A console may not write there, but can learn of wrong keys.
	if _, err := out.Folders(ctx, "_nights"); errors.Is(err, store.ErrUnusable) {
		return nil, problem.BadInput(problem.In("out", err))
	}
	// To NATS a console is a producer, and needs no more than that user's permissions.
	conn, err := queue.ConnectWithRetry(ctx, f.NATS.Config("producer"))
	if err != nil {
		return nil, problem.BadInput(err)
	}
	return app.PipelineOn(conn, f.Timeout), nil
}
