package orderyaml

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
)

// needsNoQuotes matches words, numbers and paths.
var needsNoQuotes = regexp.MustCompile(`^[\pL1-9]([\pL\d ./_-]*[\pL\d])?$`)

// Write returns a file from which [Parse] reads the entries, under a comment. If it
// cannot, the error names the entry as an option.
func Write(comment string, entries []Entry) ([]byte, error) {
	var file strings.Builder
	for line := range strings.Lines(comment) {
		file.WriteString(strings.TrimSpace("# "+line) + "\n")
	}
	for _, e := range entries {
		text := e.text()
		if read, err := read(text); err != nil || len(read) != 1 || !slices.Equal(read[0].Values, e.Values) {
			return nil, problem.Invalid(problem.Option(e.Key), "an order file cannot hold this value; leave out tabs and line breaks, or give fewer values")
		}
		file.WriteString(text)
	}
	if _, err := read(file.String()); err != nil {
		return nil, problem.Errorf("the order is too long for an order file; give fewer files or values")
	}
	return []byte(file.String()), nil
}

func (e Entry) text() string {
	if !e.IsList {
		return e.Key + ": " + quote(e.Values[0]) + "\n"
	}
	var text strings.Builder
	text.WriteString(e.Key + ":\n")
	for _, value := range e.Values {
		text.WriteString("  - " + quote(value) + "\n")
	}
	return text.String()
}

func quote(value string) string {
	if needsNoQuotes.MatchString(value) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", "''") + "'"
}

// read takes text as the command line takes a file.
func read(text string) ([]Entry, error) {
	if len(text) > MaxBytes {
		return nil, errors.New("the file is too long")
	}
	decoded, err := userfile.DecodeFile("", []byte(text))
	if err != nil {
		return nil, err
	}
	return Parse(decoded.Content)
}
