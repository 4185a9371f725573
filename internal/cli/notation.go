package cli

import "github.com/tirada/tirada/internal/problem"

// FlagNotation writes options as the command line has them.
var FlagNotation problem.Notation = func(option problem.Option) string { return "--" + string(option) }
