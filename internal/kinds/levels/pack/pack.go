// Package pack reads and writes level packs: a JSON object for each level.
package pack

import (
	"encoding/json"
	"fmt"
	"strings"
)

const (
	// MaxBytes is the size of the largest pack file.
	MaxBytes = 128 << 20
	// MaxNumber is the highest number that a level may have.
	MaxNumber = 999_999_999
)

const exampleLevel = `{"level":1,"tiles":[[x,y,z,symbol],…]}`

// Parse splits a pack into levels, each with a number of its own. Besides a line
// for each level, it takes indented objects and one JSON array of them. Errors
// start with name and the line.
func Parse(name, text string) ([]Entry, error) {
	s := scanner{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	entries, err := s.scan()
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, s.line, err)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s: the pack has no levels; write a line for each, as %s", name, exampleLevel)
	}
	return entries, nil
}
