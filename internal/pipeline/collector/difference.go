package collector

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// difference says how a stored order differs from a submission under its name, in
// words that follow "it exists", or is nil if they are the same order. The date and
// the engine do not count, so an order can be resumed on another day by a later release.
func difference(kinds catalogue.Catalogue, stored jobs.Order, sub wire.Submission) error {
	asked := sub.Order
	switch {
	case stored.Kind != asked.Kind:
		return problem.Errorf("with the kind %s", stored.Kind)
	case stored.Registry != asked.Registry && stored.Registry == "":
		return problem.Errorf("with no registry")
	case stored.Registry != asked.Registry:
		return problem.Errorf("with the registry %s", stored.Registry)
	case sub.SeedGiven && stored.Seed != asked.Seed:
		// The seed is not told, since check codes follow from it.
		return problem.Errorf("with another seed")
	}
	if found := firstChange(nil, stored.Parameters, asked.Parameters); found != nil {
		return found.describe(nameOf(kinds, stored, found.path...))
	}
	for _, input := range keysOfBoth(stored.Inputs, asked.Inputs) {
		switch stored.Inputs[input] {
		case asked.Inputs[input]:
		case "":
			return problem.Errorf("without %w", nameOf(kinds, stored, string(input)))
		default:
			return problem.Errorf("with another %w", nameOf(kinds, stored, string(input)))
		}
	}
	return nil
}

// nameOf returns what a user calls a parameter or an input. It is an error only so
// that each user interface can spell the options in it.
func nameOf(kinds catalogue.Catalogue, order jobs.Order, path ...string) error {
	if len(path) == 0 {
		path = []string{"parameters"}
	}
	if name := kinds.NameParameter(order, strings.Join(path, ".")); name != nil {
		return name
	}
	return errors.New(strings.ReplaceAll(path[len(path)-1], "_", " "))
}

// A change is two JSON values, either of which may be missing, under the same keys.
type change struct {
	path          []string
	stored, asked string
}

// firstChange returns the innermost place at which two JSON values differ, or nil.
func firstChange(path []string, stored, asked json.RawMessage) *change {
	var storedFields, askedFields map[string]json.RawMessage
	if json.Unmarshal(stored, &storedFields) == nil && json.Unmarshal(asked, &askedFields) == nil {
		for _, field := range keysOfBoth(storedFields, askedFields) {
			if found := firstChange(append(path, field), storedFields[field], askedFields[field]); found != nil {
				return found
			}
		}
		return nil
	}
	if have, want := compact(stored), compact(asked); have != want {
		return &change{path, have, want}
	}
	return nil
}

func (c *change) describe(name error) error {
	have, want := typed(c.stored), typed(c.asked)
	switch isOff := func(value string) bool { return value == "" || value == "false" || value == "null" }; {
	case isOff(c.stored):
		return problem.Errorf("without %w%.60s", name, want)
	case isOff(c.asked):
		return problem.Errorf("with %w%.60s", name, have)
	case have == "" || want == "":
		return problem.Errorf("with other %w", name)
	default:
		return problem.Errorf("with %w%.60s and not%.60s", name, have, want)
	}
}

// typed returns a value as it follows its name, after a space. That is nothing for a
// switch or a structure.
func typed(value string) string {
	var list []string
	switch {
	case value == "true" || value == "false" || strings.HasPrefix(strings.TrimLeft(value, "["), "{"):
		return ""
	case json.Unmarshal([]byte(value), &list) == nil:
		return " " + strings.Join(list, ",")
	default:
		return " " + value
	}
}

// compact returns "" for a value that is missing.
func compact(value json.RawMessage) string {
	var text bytes.Buffer
	if json.Compact(&text, value) != nil {
		return ""
	}
	return text.String()
}

func keysOfBoth[K ~string, V any](a, b map[K]V) []K {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
