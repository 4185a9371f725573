package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
)

const collectorHelp = `Accept orders, check what workers make, drop duplicates and store the files. One collector is active at a time, and any others stand by.

Examples:

	collector --nats nats://localhost:4222 --out out
	collector --nats nats://localhost:4222 --out s3://print/orders --s3-endpoint http://localhost:9000`

type collectorFlags struct {
	Out          string        `default:"out" placeholder:"DIR|s3://bucket/prefix" help:"Where orders are stored. The default is ${default}."`
	Replicas     int           `default:"1" help:"Copies of each stream. Use 3 on a NATS cluster. Unless it is given, existing streams keep theirs."`
	MaxBytes     byteSize      `name:"nats-max-bytes" placeholder:"SIZE" help:"The room that the streams share, as in 2GiB, for an account that requires a limit."`
	AckWait      time.Duration `default:"10s" help:"How long a worker may be silent before its job goes to another."`
	Lease        time.Duration `default:"5s" help:"How long this collector may be silent before another takes over."`
	ActiveOrders int           `default:"500" help:"Orders to work on at once. The rest queue in storage."`
	Memory       byteSize      `default:"512MiB" placeholder:"SIZE" help:"The budget for plans, results and idle registries. The default is ${default}."`
	Role         roleFlags     `embed:""`
	S3           cli.S3Flags   `embed:"" group:"S3"`

	// chosenReplicas is zero if Replicas is only the default.
	chosenReplicas int
}

// Collector runs the program "collector", and exits.
func Collector() { cli.Main(cli.Program{Name: "collector", Help: collectorHelp}, &collectorFlags{}) }

func (f *collectorFlags) Validate() error {
	switch {
	case f.Replicas < 1 || f.Replicas > 5:
		return fmt.Errorf("--replicas is %d; use 1 to 5", f.Replicas)
	case f.MaxBytes != 0 && f.MaxBytes < queue.LeastMaxBytes:
		return fmt.Errorf("--nats-max-bytes is %d bytes; give at least %dMiB", f.MaxBytes, queue.LeastMaxBytes>>20)
	case f.ActiveOrders < 1 || f.ActiveOrders > collector.MaxActiveOrders:
		return fmt.Errorf("--active-orders is %d; use 1 to %d", f.ActiveOrders, collector.MaxActiveOrders)
	case f.Memory < collector.LeastMemory:
		return fmt.Errorf("--memory is %d bytes; give at least %dMiB", f.Memory, collector.LeastMemory>>20)
	case min(f.AckWait, f.Lease) < time.Second:
		return errors.New("--ack-wait and --lease must be at least 1s")
	default:
		return f.Role.check()
	}
}

// AfterApply keeps a standby that was started without --replicas from cutting the
// streams down to one copy.
func (f *collectorFlags) AfterApply(parsed *kong.Context) error {
	given := slices.ContainsFunc(parsed.Path, func(step *kong.Path) bool { return step.Flag != nil && step.Flag.Name == "replicas" })
	if given || os.Getenv("TIRADA_REPLICAS") != "" {
		f.chosenReplicas = f.Replicas
	}
	return nil
}

func (f *collectorFlags) Run(ctx context.Context) error {
	out, err := f.S3.App().OpenStore(f.Out)
	if err != nil {
		return err
	}
	// Wrong keys are told at once, even while NATS is yet to start.
	probeErr := store.Probe(ctx, out)
	if errors.Is(probeErr, store.ErrUnusable) {
		return problem.BadInput(fmt.Errorf("--out: %w", probeErr))
	}
	return run(ctx, "collector", f.Role, func(ctx context.Context, conn *queue.Conn, server *health.Server) error {
		c := collector.New(collector.Config{
			Kinds: kinds.Catalogue(), Store: out, Notation: problem.Flags, Metrics: server.Metrics,
			ActiveOrders: f.ActiveOrders, Memory: int64(f.Memory),
			Topology: queue.Topology{Replicas: f.chosenReplicas, MaxBytes: int64(f.MaxBytes), AckWait: f.AckWait, Lease: f.Lease},
		})
		server.SetReadiness(func() error { return cmp.Or(conn.Healthy(), c.Ready()) })
		if probeErr != nil {
			if err := c.AwaitStorage(ctx); err != nil {
				return problem.BadInput(err)
			}
		}
		c.Run(ctx, conn)
		return nil
	})
}
