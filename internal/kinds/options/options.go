// Package options lets a kind state each of its options once, as a field of one
// struct. Flags, variables, order files and forms all derive from that struct.
//
// A field has these tags, which are also kong's:
//
//	name         what users call it, as in an order file
//	help         a sentence; {other} names an option, and <max> is its [Limit]
//	default      its value if none is given
//	enum         its choices, with commas between them
//	placeholder  an example, or a word for its type
//	required     it has no default
//	arg          the command line takes it as an argument
//	sep:"none"   a comma is part of a value of the list
//	embed, group the field is a struct of further options, and its heading
//
// The tag order-or-path marks a value that is a path, unless it can be the name of an order
// or, if the option has offers, of one of those.
//
// These are for forms, and may all be left out:
//
//	label    what a customer calls it, if not its name
//	hint     a sentence in place of the help, or nothing if the label says all
//	main     it is one of the few that are shown at once
//	start    its value in a new form
//	offer    its choices and what a customer calls them, as in "=Spanish|uk=British", where an
//	         empty choice leaves the option out
//	suggest  some of its values, with "|" between them
//	paste    its file may be typed in, and then has this name
package options

import (
	"context"
	"io/fs"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Struct is a pointer to a struct of options.
type Struct interface {
	Limits() []Limit
}

// A Set is a pointer to a kind's struct of options.
type Set interface {
	Struct
	Kind() jobs.Kind
	// Draft reads the files that the options name, from files alone. Any error is
	// the user's to mend, and may come with warnings that explain it.
	Draft(ctx context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error)
}

// A Limit is the range of a numeric option.
type Limit struct {
	Option   problem.Option
	Min, Max int
	// Unit follows the range in a message, as in "1 to 5000 levels". It may be empty.
	Unit string
}

// Check returns a field error unless n is within the limit.
func (l Limit) Check(n int) error {
	if n < l.Min || n > l.Max {
		return problem.Invalid(l.Option, "%d is out of range; use %d to %d%s", n, l.Min, l.Max, strings.TrimRight(" "+l.Unit, " "))
	}
	return nil
}
