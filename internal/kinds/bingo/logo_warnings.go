package bingo

import (
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// logoWarnings lays a draft out, to judge the logo from path as it will print. It
// says nothing of a draft that cannot be printed, which planning refuses.
func logoWarnings(draft jobs.Draft, path string) (warnings problem.Warnings) {
	if path == "" {
		return nil
	}
	s, err := readSpec(jobs.Order{Parameters: draft.Parameters})
	if err != nil {
		return nil
	}
	printer, err := s.newPrinter(draft.Inputs)
	if err != nil {
		return nil
	}
	for _, cause := range printer.LogoWarnings() {
		warnings.Add("logo", path, "%w", cause)
	}
	return warnings
}
