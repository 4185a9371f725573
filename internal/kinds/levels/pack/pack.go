// Package pack reads and writes level packs: a JSON object for each level.
package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
)

const (
	// MaxBytes is the size of the largest pack file.
	MaxBytes = 128 << 20
	// MaxNumber is the highest number that a level may have.
	MaxNumber = 999_999_999
)

const example = `{"level":1,"tiles":[[x,y,z,symbol],…]}`

// An Entry is one level of a pack. Its tiles stay undecoded until they are
// needed, so that a large pack is cheap to hold, and so that a fault in them
// costs that level alone.
type Entry struct {
	Number int
	source string
}

// Read returns a pack file as UTF-8 text, and its levels in the file's order.
func Read(files fs.FS, path string) (text string, entries []Entry, err error) {
	// Only a level's name can hold letters outside ASCII.
	file, err := userfile.ReadText(files, path, MaxBytes)
	if err != nil {
		return "", nil, err
	}
	entries, err = Parse(path, file.Content)
	return file.Content, entries, err
}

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
		return nil, fmt.Errorf("%s: the pack has no levels; write a line for each, as %s", name, example)
	}
	return entries, nil
}

// A scanner knows where in the text the level being read starts.
type scanner struct {
	text         string
	decoder      *json.Decoder
	offset, line int
}

func (s *scanner) scan() ([]Entry, error) {
	inArray := strings.HasPrefix(strings.TrimSpace(s.text), "[")
	if inArray {
		if _, err := s.decoder.Token(); err != nil {
			return nil, err
		}
	}
	var entries []Entry
	lineOf := make(map[int]int)
	for s.decoder.More() {
		entry, err := s.next()
		if err != nil {
			return nil, err
		}
		if first, taken := lineOf[entry.Number]; taken {
			return nil, fmt.Errorf("level %d is on line %d too; give each level a number of its own", entry.Number, first)
		}
		lineOf[entry.Number] = s.line
		entries = append(entries, entry)
	}

	s.advance()
	switch rest := strings.TrimSpace(s.text[s.offset:]); {
	case inArray && rest == "":
		return nil, errors.New(`the pack is cut short: its array has no closing "]"`)
	case inArray && rest != "]", !inArray && rest != "":
		return nil, fmt.Errorf("%.40q is not a level; write a line for each, as %s", rest, example)
	}
	return entries, nil
}

func (s *scanner) next() (Entry, error) {
	s.advance()
	var header struct {
		Level json.RawMessage `json:"level"`
	}
	err := s.decoder.Decode(&header)
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return Entry{}, errors.New("the pack is cut short in this level")
	case errors.As(err, new(*json.SyntaxError)):
		return Entry{}, fmt.Errorf("this level is cut short or is not JSON (%w); write it as %s", err, example)
	case err != nil || header.Level == nil:
		return Entry{}, fmt.Errorf(`there is no "level" number here; write a line for each level, as %s`, example)
	}
	var number whole
	if err := number.UnmarshalJSON(header.Level); err != nil || number < 0 || number > MaxNumber {
		return Entry{}, fmt.Errorf(`"level" is %.40s; use a whole number from 0 to %d`, strings.Join(strings.Fields(string(header.Level)), " "), MaxNumber)
	}
	return Entry{Number: int(number), source: s.text[s.offset:s.decoder.InputOffset()]}, nil
}

// advance moves to the start of the next value.
func (s *scanner) advance() {
	rest := s.text[s.decoder.InputOffset():]
	start := len(s.text) - len(strings.TrimLeft(rest, ", \t\r\n"))
	s.line += strings.Count(s.text[s.offset:start], "\n")
	s.offset = start
}
