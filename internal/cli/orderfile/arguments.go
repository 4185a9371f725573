package orderfile

import (
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/userfile/orderyaml"
)

// argumentsOf returns a command's arguments as flags, which is what they are to a file.
func argumentsOf(command *kong.Node) []*kong.Flag {
	flags := make([]*kong.Flag, len(command.Positional))
	for i, argument := range command.Positional {
		flags[i] = &kong.Flag{Value: argument, PlaceHolder: argument.Tag.PlaceHolder}
	}
	return flags
}

// setArgument gives an argument an entry's values, unless the command line has it.
// It does so at once, since kong's resolvers serve only flags.
func (f *file) setArgument(ctx *kong.Context, e orderyaml.Entry) error {
	argument := named(argumentsOf(chosenCommand(ctx)), e.Key)
	texts, err := f.textsFor(argument, e)
	switch {
	case err != nil:
		return err
	case len(texts) == 0:
		return fmt.Errorf("%s is empty; give a value, or remove the line", e.Key)
	case slices.ContainsFunc(ctx.Path, func(step *kong.Path) bool { return step.Positional == argument.Value }):
		return nil
	}
	argument.Required, f.settings[e.Key] = false, setting{line: e.Line}
	return argument.Parse(kong.ScanAsType(kong.PositionalArgumentToken, texts...), argument.Target)
}
