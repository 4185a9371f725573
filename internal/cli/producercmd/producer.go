// Package producercmd is the program "producer".
package producercmd

import (
	"runtime"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
)

const help = `Order puzzles in bulk. The files go to out/ORDER. All the work is done in this process, unless --nats names a server with a collector and workers.

Examples:

	producer bingo --series 10000
	producer wordsearch examples/animals.txt --count 20
	producer levels --range 1-50
	producer bingo --series 1000000 --nats nats://localhost:4222 --detach`

type commands struct {
	Status statusCommand `cmd:"" group:"Manage orders" help:"Show how orders stand."`
	Cancel cancelCommand `cmd:"" group:"Manage orders" help:"Stop an order, and keep what it has stored."`
	Retry  retryCommand  `cmd:"" group:"Manage orders" help:"Continue an order that failed or was cancelled."`

	Connection connection `embed:"" group:"NATS"`
}

// Main runs the program, with a subcommand for each kind, and exits.
func Main(kinds ...cli.KindCommands) {
	runtime.MemProfileRate = 0 // NATS links the profiler in, and nobody reads its samples.
	collectLessOften()
	var root commands
	settings := []kong.Option{kong.Bind(&root.Connection)}
	for _, kind := range kinds {
		name := string(kind.Options.Kind().Name())
		settings = append(settings,
			kong.DynamicCommand(name, kind.Summary, "", &orderCommand{Options: kind.Options, help: kind.Help}),
			kong.PostBuild(func(parser *kong.Kong) error { return showLimits(parser.Model, name, kind.Options) }))
	}
	cli.Main(cli.Program{Name: "producer", Help: help, Quiet: true, Options: settings}, &root)
}

// showLimits gives a kind's flags the help that has their limits filled in.
func showLimits(model *kong.Application, kind string, set options.Set) error {
	command := model.Children[slices.IndexFunc(model.Children, func(node *kong.Node) bool { return node.Name == kind })]
	for _, field := range options.Fields(set) {
		for _, flag := range command.Flags {
			if flag.Name == string(field.Name) {
				flag.Help = problem.Flags.Expand(field.Help)
			}
		}
	}
	return nil
}
