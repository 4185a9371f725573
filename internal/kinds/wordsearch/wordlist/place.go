package wordlist

import (
	"fmt"

	"github.com/tirada/tirada/internal/problem"
)

// A Place is where something stands in a user's file, such as "words.txt:7" or
// "themes.xlsx:Sheet1!B7".
type Place string

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %w", p, problem.Errorf(format, args...))
}

func lineOf(path string, line int) Place { return Place(fmt.Sprintf("%s:%d", path, line)) }
