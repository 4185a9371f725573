package producercmd

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/problem"
)

// connection holds the flags that say how to reach a collector over NATS.
type connection struct {
	NATS    cli.NATSFlags `embed:""`
	Timeout time.Duration `default:"30s" help:"How long to wait for a collector to answer. Once an order is accepted, the producer waits for ever."`
}

// localFlags are those for doing the work in this process.
type localFlags struct {
	Out     string      `default:"out" placeholder:"DIR|s3://bucket/prefix" help:"Where orders are stored. The default is ${default}."`
	Workers *int        `placeholder:"N" help:"Jobs to run at once. The default is one for each core."`
	S3      cli.S3Flags `embed:""`
}

func (conn *connection) remote() bool { return conn.NATS.URL != "" }

// dial reaches the pipeline over NATS.
func (conn *connection) dial(ctx context.Context) (*app.Pipeline, error) {
	return app.Connect(ctx, conn.NATS.Config("producer"), conn.Timeout)
}

// dialOrStart starts a pipeline in this process if no server is named.
func (conn *connection) dialOrStart(ctx context.Context, local localFlags) (*app.Pipeline, error) {
	if conn.remote() {
		return conn.dial(ctx)
	}
	return local.S3.App().Start(ctx, local.Out, local.workers(), conn.Timeout)
}

func (local localFlags) workers() int {
	if local.Workers == nil {
		return runtime.GOMAXPROCS(0)
	}
	return *local.Workers
}

// check refuses flags that would have no effect, and leave the user looking for
// files in the wrong place. Variables may well be meant for a collector.
func (local localFlags) check(parsed *kong.Context, conn *connection) error {
	if flag := firstGiven(parsed, append([]string{"out", "workers"}, s3FlagNames...)...); conn.remote() && flag != "" {
		return problem.BadInput(fmt.Errorf("--%s has no effect with --nats, where the collector stores the files and separate workers make them; leave one of the two out", flag))
	}
	return app.CheckWorkers(local.workers())
}

var s3FlagNames = []string{"s3-endpoint", "s3-region", "s3-ca", "s3-iam"}

// firstGiven returns the first of these flags that the user wrote, or "". A flag's
// variable does not count.
func firstGiven(parsed *kong.Context, names ...string) string {
	for _, step := range parsed.Path {
		if step.Flag != nil && slices.Contains(names, step.Flag.Name) {
			return step.Flag.Name
		}
	}
	return ""
}
