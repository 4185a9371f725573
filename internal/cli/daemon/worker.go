package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/problem"
)

const workerHelp = `Take jobs from NATS: make puzzles and render them. Start and stop as many workers as you like.
With GOMEMLIMIT set, a worker runs only as many jobs at once as fit in it.

Example:

	worker --nats nats://localhost:4222 --listen :8080`

type workerFlags struct {
	Concurrency int           `placeholder:"N" help:"Jobs to run at once. The default is one for each core."`
	Drain       time.Duration `default:"25s" help:"How long running jobs may go on after SIGTERM, before they go back to the queue."`
	JobLimit    time.Duration `default:"1h" help:"How long one attempt at a job may take."`
	Role        roleFlags     `embed:""`
}

// Worker runs the program "worker", and exits.
func Worker() { cli.Main(cli.Program{Name: "worker", Help: workerHelp}, &workerFlags{}) }

func (f *workerFlags) Validate() error {
	switch {
	case f.Concurrency < 0 || f.Concurrency > worker.MaxConcurrency:
		return fmt.Errorf("--concurrency is %d; use 1 to %d", f.Concurrency, worker.MaxConcurrency)
	case f.Drain < 0:
		return errors.New("--drain is negative; give a time such as 25s")
	case f.JobLimit < time.Second:
		return errors.New("--job-limit is under a second; give a time such as 1h")
	default:
		return f.Role.check()
	}
}

func (f *workerFlags) Run(ctx context.Context) error {
	return run(ctx, "worker", f.Role, func(ctx context.Context, conn *queue.Conn, server *health.Server) error {
		server.SetReadiness(conn.Healthy)
		worker.Run(ctx, conn, worker.Config{
			Kinds: kinds.Catalogue(), Concurrency: cmp.Or(f.Concurrency, runtime.GOMAXPROCS(0)),
			Drain: f.Drain, JobLimit: f.JobLimit, Notation: problem.Flags, Version: cli.Version(), Metrics: server.Metrics,
			MemoryLimit: debug.SetMemoryLimit(-1), // which only reads GOMEMLIMIT
		})
		return nil
	})
}
