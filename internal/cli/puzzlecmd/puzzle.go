// Package puzzlecmd is the program "puzzle", whose tools need no queue.
package puzzlecmd

import (
	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
)

const help = `Check and use stored orders, and solve puzzles. An order is given by its folder, as out/spring or s3://bucket/prefix/spring.

Examples:

	puzzle audit out/spring
	puzzle export out/spring --for press -o spring.zip
	puzzle claim out/spring --card 41 --called 54,3,16,87,25`

type commands struct {
	Audit  auditCommand  `cmd:"" group:"Any order" help:"Check orders from their stored files alone."`
	Export exportCommand `cmd:"" group:"Any order" help:"Fetch an order for the press, the hall or a verifier."`
	Tools  kong.Plugins  `embed:""`
	Solve  solveCommand  `cmd:"" group:"Solvers" help:"Solve anyone's puzzles."`

	Registry registryCommand `cmd:"" group:"Registries" help:"List, check and rebuild registries."`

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
