// Package drafttest drafts orders for the tests of every kind.
package drafttest

import (
	"cmp"
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Drafted is an order as a producer has it before it is placed.
type Drafted struct {
	Order    jobs.Order
	Inputs   jobs.Inputs
	Warnings problem.Warnings
}

// Draft makes an order with a fixed date from arguments as for [Assign].
func Draft(t testing.TB, name jobs.Name, set options.Set, args ...string) (Drafted, error) {
	if err := Assign(set, args...); err != nil {
		return Drafted{}, err
	}
	draft, warnings, err := set.Draft(t.Context(), userfile.Disk)
	order := jobs.Order{
		Format: jobs.Format, Name: name + jobs.Name(draft.NameSuffix), Kind: set.Kind().Name(), Engine: draft.Engine,
		Seed: cmp.Or(draft.DefaultSeed, "test"), Date: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC),
		Registry: draft.Registry, Parameters: draft.Parameters, Inputs: map[jobs.InputName]jobs.Digest{},
	}
	for name, data := range draft.Inputs {
		order.Inputs[name] = jobs.DigestOf(data)
	}
	return Drafted{order, draft.Inputs, warnings}, err
}

// Assign fills a new set from its defaults, and from arguments as on the command
// line. Those before the first option are values of the set's first field.
func Assign(set options.Set, args ...string) error {
	option := options.Fields(options.WithDefaults(set))[0].Name
	for i, text := range args {
		if flag, isFlag := strings.CutPrefix(text, "--"); isFlag {
			name, value, joined := strings.Cut(flag, "=")
			option, text = problem.Option(name), value
			switch {
			case joined:
			case i+1 < len(args) && !strings.HasPrefix(args[i+1], "--"):
				continue
			default:
				text = "true"
			}
		}
		if err := AssignOne(set, option, text); err != nil {
			return err
		}
	}
	return nil
}

// AssignOne is [options.Field.Assign] for the option with a name.
func AssignOne(set options.Set, option problem.Option, text string) error {
	fields := options.Fields(set)
	i := slices.IndexFunc(fields, func(f options.Field) bool { return f.Name == option })
	if i < 0 {
		return fmt.Errorf("%s orders have no option %.40q", set.Kind().Name(), option)
	}
	return fields[i].Assign(text)
}

// UnversionedKeys returns, sorted, the JSON keys of a kind's parameters that
// reach workers of engine 1. A test pins them, since a released worker fails an
// order that has a key which it does not know. See [options.NewDraft].
func UnversionedKeys[Parameters any](kind jobs.Kind) []string {
	keys := unversionedKeys(reflect.TypeFor[Parameters](), kind.Engine())
	slices.Sort(keys)
	return keys
}

func unversionedKeys(t reflect.Type, newest int) (keys []string) {
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct || t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return nil
	}
	for field := range t.Fields() {
		key, omission, _ := strings.Cut(field.Tag.Get("json"), ",")
		since, _ := options.ParseNumber(field.Tag.Get("engine")) // No tag gives 0.
		switch {
		case key == "-" || !field.IsExported() && !field.Anonymous || 1 < since && since <= newest && omission == "omitzero":
		case field.Anonymous:
			keys = append(keys, unversionedKeys(field.Type, newest)...)
		default:
			keys = append(keys, key)
			for _, inner := range unversionedKeys(field.Type, newest) {
				keys = append(keys, key+"."+inner)
			}
		}
	}
	return keys
}
