package skeletonfile

import (
	"fmt"
	"slices"
)

// maxNotes keeps a file that is odd throughout from burying other warnings.
const maxNotes = 10

// A note tells of something in a file that was left out or assumed. Its line is
// 0 if it has none.
type note struct {
	line int
	text string
}

// notes holds each thing that is said of a file once, at its first line.
type notes []note

func (n *notes) add(line int, format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	switch {
	case len(*n) > maxNotes || slices.ContainsFunc(*n, func(earlier note) bool { return earlier.text == text }):
	case len(*n) == maxNotes:
		*n = append(*n, note{text: "there are more warnings for this file; mend these to see them"})
	default:
		*n = append(*n, note{line, text})
	}
}

// placeIn returns the place of a line in a file, as messages write it.
func placeIn(path string, line int) string {
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}
