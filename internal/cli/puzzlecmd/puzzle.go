// Package puzzlecmd is the program "puzzle", whose tools need no queue.
package puzzlecmd

import (
	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
)

const help = `Check and use stored orders, and solve puzzles. ORDER_DIR is OUT/ORDER, in a folder or in S3.

Example:

	puzzle audit out/spring`

type commands struct {
	Audit  auditCommand  `cmd:"" help:"Check orders from their stored files alone."`
	Export exportCommand `cmd:"" help:"Fetch an order for the press, the hall or a verifier."`
	Tools  kong.Plugins  `embed:""`
	Solve  solveCommand  `cmd:"" help:"Solve anyone's puzzles."`

	Registry registryCommand `cmd:"" help:"List, check and rebuild registries."`

	S3 cli.S3Flags `embed:"" group:"S3"`
}

type solveCommand struct{ kong.Plugins }

func (*solveCommand) Help() string {
	return "Examples:\n\n\tpuzzle solve words grid.txt list.txt\n\tpuzzle solve boards pack.jsonl --rule classic"
}

// Main runs the program, with the tools of each kind, and exits.
func Main(kinds ...cli.KindCommands) {
	root := commands{Audit: auditCommand{kinds: kinds}}
	for _, kind := range kinds {
		root.Tools = append(root.Tools, kind.Tools...)
		root.Solve.Plugins = append(root.Solve.Plugins, kind.Solvers...)
	}
	// The flags are read only after they are parsed.
	bindApp := kong.BindToProvider(func() app.App { return root.S3.App() })
	cli.Main(cli.Program{Name: "puzzle", Help: help, Quiet: true, Options: []kong.Option{bindApp}}, &root)
}
