package producercmd

import (
	"context"
	"errors"
	"fmt"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/problem"
)

// storedFlags are those for managing orders with no collector.
type storedFlags struct {
	Out string      `placeholder:"DIR|s3://bucket/prefix" help:"Where orders are stored."`
	S3  cli.S3Flags `embed:""`
}

// manage calls use with the collector or with storage. A flag wins over the other's
// variable, and of two variables NATS wins, since TIRADA_OUT may well be meant for
// a collector.
func (f storedFlags) manage(ctx context.Context, parsed *kong.Context, conn *connection, use func(app.Manager) error) error {
	outGiven := firstGiven(parsed, "out") != ""
	switch {
	case outGiven && conn.remote() && firstGiven(parsed, "nats") != "":
		return problem.BadInput(errors.New("--nats asks the collector and --out goes to storage; leave one of the two out"))
	case outGiven, f.Out != "" && !conn.remote():
		manager, err := f.S3.App().ManageStored(ctx, f.Out)
		if err != nil {
			return problem.In("out", err)
		}
		return use(manager)
	case !conn.remote():
		return problem.BadInput(errors.New("--nats is missing; give the server that the collector uses, as in --nats nats://localhost:4222, or where the orders are stored, as in --out out"))
	}
	if flag := firstGiven(parsed, s3FlagNames...); flag != "" {
		return problem.BadInput(fmt.Errorf("--%s has no effect without --out; add that, or leave it out", flag))
	}
	pipeline, err := conn.dial(ctx)
	if err != nil {
		return err
	}
	defer pipeline.Close()
	return use(pipeline)
}
