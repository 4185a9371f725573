package cli

import (
	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
)

// KindCommands are what a kind adds to the programs.
type KindCommands struct {
	// Options become the flags of the producer's subcommand, which has the kind's
	// name. Summary is its one line, and Help its details with an example.
	Options       options.Set
	Summary, Help string

	// Tools and Solvers point to structs whose `cmd:""` fields become subcommands
	// of "puzzle" and of "puzzle solve". Their Run methods may also ask for an
	// app.App.
	Tools, Solvers kong.Plugins

	// DescribeFindings words what an audit measured. See [Describer].
	DescribeFindings func(kinds.Findings) string
}

// Describer adapts the text of one kind's findings. It says nothing of another's.
func Describer[F kinds.Findings](describe func(F) string) func(kinds.Findings) string {
	return func(findings kinds.Findings) string {
		if own, ok := findings.(F); ok {
			return describe(own)
		}
		return ""
	}
}
