package cli

import (
	"context"
	"strings"

	"github.com/alecthomas/kong"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/problem"
)

// Warn logs warnings, which on a terminal shows them.
func Warn(ctx context.Context, warnings problem.Warnings) {
	for _, warning := range warnings {
		zerolog.Ctx(ctx).Warn().Msg(problem.Flags.Warning(warning))
	}
}

// expandHelp words the help of options that are stated for every face.
func expandHelp(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		// Help that has one of kong's own ${variables} is the command line's already.
		if value, ok := node.(*kong.Value); ok && !strings.Contains(value.Help, "${") {
			value.Help = problem.Flags.Expand(value.Help)
		}
		return next(nil)
	})
}
