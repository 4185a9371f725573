// Package adapter says what a kind of puzzle gives to the commands.
package adapter

import (
	"context"
	"io"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Adapter ties an engine, its pages and its file formats to the pipeline and
// the command line.
type Adapter struct {
	Kind jobs.Kind

	// Order is the producer's subcommand, which has the kind's name.
	Order OrderCommand
	// OrderHelp is its one-line description.
	OrderHelp string

	// Tools and Solvers point to structs whose `cmd:""` fields become
	// subcommands of "puzzle" and of "puzzle solve". Their Run methods may ask
	// for a [context.Context], a cli.Console and an [orders.Opener].
	Tools   kong.Plugins
	Solvers kong.Plugins

	// Audit checks the content of complete orders of this kind, taken together,
	// with code that shares no logic with the generator. It writes what it
	// measured to report, and returns the first fault, naming file and item.
	// Checksums and missing files are the caller's concern.
	Audit func(ctx context.Context, orders []*orders.Order, report io.Writer) error
}

// An OrderCommand is a struct of kong flags.
type OrderCommand interface {
	// Help returns the details that --help shows, with an example.
	Help() string

	// Draft reads the user's files. Any error is bad input. Warnings go to the
	// context's zerolog logger.
	Draft(ctx context.Context) (jobs.Draft, error)
}
