//go:build unix

package main

import (
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// textf is fmt.Sprintf with commas in large numbers.
var textf = message.NewPrinter(language.English).Sprintf

// A row compares a measure with its target.
type row struct {
	measure, target, result string
	met                     bool
}

func printTargets(w io.Writer, rows ...row) {
	fmt.Fprint(w, "| Measure | Target | Result | |\n|---|---|---|---|\n")
	for _, r := range rows {
		r.print(w)
	}
}

func (r row) print(w io.Writer) {
	verdict := "missed"
	if r.met {
		verdict = "met"
	}
	fmt.Fprintf(w, "| %s | %s | %s | %s |\n", r.measure, r.target, r.result, verdict)
}

// median takes the mean of the middle two of an even number of values.
func median[T ~int64 | ~float64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
