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
// The tag order-or-path marks a value that is a path, unless it can be an order's name.
package options

import (
	"context"
	"io/fs"
	"iter"
	"reflect"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Set is a pointer to a kind's struct of options.
type Set interface {
	Kind() jobs.Kind
	Limits() []Limit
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

// A Field describes one option.
type Field struct {
	Name problem.Option
	// Help has its limit filled in. See [problem.Notation.Expand] for the rest.
	Help    string
	Default string
	Choices []string

	value reflect.Value
	// commaSeparates says that one text may hold several values of a list.
	commaSeparates bool
}

// Fields describes the options of a set, in order.
func Fields(set Set) []Field {
	var fields []Field
	for field, value := range leaves(reflect.ValueOf(set).Elem()) {
		f := Field{
			Name: problem.Option(field.Tag.Get("name")), Help: field.Tag.Get("help"), Default: field.Tag.Get("default"),
			value: value, commaSeparates: field.Tag.Get("sep") != "none" && !hasTag(field, "arg"),
		}
		if choices := field.Tag.Get("enum"); choices != "" {
			f.Choices = strings.Split(choices, ",")
		}
		for _, limit := range set.Limits() {
			if limit.Option == f.Name {
				f.Help = strings.ReplaceAll(f.Help, "<max>", phrase.Grouped(limit.Max))
			}
		}
		fields = append(fields, f)
	}
	return fields
}

// leaves yields the fields of a struct, and in place of an embedded one its own.
func leaves(options reflect.Value) iter.Seq2[reflect.StructField, reflect.Value] {
	return func(yield func(reflect.StructField, reflect.Value) bool) {
		for field, value := range options.Fields() {
			if !hasTag(field, "embed") {
				if !yield(field, value) {
					return
				}
				continue
			}
			for field, value := range leaves(value) {
				if !yield(field, value) {
					return
				}
			}
		}
	}
}

func hasTag(field reflect.StructField, key string) bool {
	_, found := field.Tag.Lookup(key)
	return found
}
