package skeletonfile

import (
	"fmt"
	"strings"
)

// A line has its number in the file, and no space around its text.
type line struct {
	number int
	text   string
}

// contentLines returns the lines that are neither blank nor "#" comments.
func contentLines(text string) []line {
	var lines []line
	number := 0
	for content := range strings.Lines(text) {
		number++
		if content = strings.TrimSpace(content); content != "" && content[0] != '#' {
			lines = append(lines, line{number, content})
		}
	}
	return lines
}

// A lineError is an error on one line of a file whose path is not known yet.
type lineError struct {
	line  int
	cause error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }
func (e lineError) Unwrap() error { return e.cause }

func errorAt(line int, format string, args ...any) error {
	return lineError{line, fmt.Errorf(format, args...)}
}
