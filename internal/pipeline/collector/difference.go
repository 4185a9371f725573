package collector

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

// difference says what a stored order has that a submission under its name does
// not ask for, or "" if they are the same order. The date and the engine do not
// count, so an order can be resumed on another day by a later release.
func difference(stored jobs.Order, sub wire.Submission) string {
	asked := sub.Order
	switch {
	case stored.Kind != asked.Kind:
		return fmt.Sprintf("the kind %s", stored.Kind)
	case stored.Registry != asked.Registry && stored.Registry == "":
		return "no registry"
	case stored.Registry != asked.Registry:
		return fmt.Sprintf("the registry %s", stored.Registry)
	case sub.SeedGiven && stored.Seed != asked.Seed:
		// The seed is not told, since check codes follow from it.
		return "another seed"
	}
	if what := jsonDifference("parameters", stored.Parameters, asked.Parameters); what != "" {
		return what
	}
	for _, name := range keysOfBoth(stored.Inputs, asked.Inputs) {
		if stored.Inputs[name] != asked.Inputs[name] {
			return fmt.Sprintf("another %s", name)
		}
	}
	return ""
}

// jsonDifference names the innermost key at which two JSON values differ.
func jsonDifference(key string, stored, asked json.RawMessage) string {
	var storedFields, askedFields map[string]json.RawMessage
	if json.Unmarshal(stored, &storedFields) == nil && json.Unmarshal(asked, &askedFields) == nil {
		for _, field := range keysOfBoth(storedFields, askedFields) {
			if what := jsonDifference(field, storedFields[field], askedFields[field]); what != "" {
				return what
			}
		}
		return ""
	}
	if have, want := compact(stored), compact(asked); have != want {
		return fmt.Sprintf("%s %.60s and not %.60s", key, have, want)
	}
	return ""
}

func compact(value json.RawMessage) string {
	var text bytes.Buffer
	if json.Compact(&text, value) != nil {
		return "unset"
	}
	return text.String()
}

func keysOfBoth[K ~string, V any](a, b map[K]V) []K {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
