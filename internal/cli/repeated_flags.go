package cli

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/problem"
)

// repeatedFlags warns of each flag whose earlier values were dropped. Those of a
// list add up.
func repeatedFlags(parsed *kong.Context) (warnings problem.Warnings) {
	times := map[*kong.Flag]int{}
	for _, step := range parsed.Path {
		// A resolved flag comes from an order file, and only if it was not given.
		if step.Flag != nil && !step.Resolved && !step.Flag.IsSlice() {
			times[step.Flag]++
		}
	}
	for _, flag := range parsed.Flags() {
		if times[flag] > 1 {
			option := problem.Option(flag.Name)
			warnings.Add(option, "", "%s is given %d times, and only the last value is used: %s", option, times[flag], shownValue(flag))
		}
	}
	return warnings
}

// shownValue keeps credentials out of the log.
func shownValue(flag *kong.Flag) string {
	value := fmt.Sprint(reflect.Indirect(flag.Target))
	switch {
	case flag.Tag.Has("secret"):
		return "(a secret)"
	case flag.PlaceHolder == "URL":
		value = queue.Redact(value)
	}
	return strconv.Quote(value)
}
