package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A scanner splits a pack into entries. Its offset and line are where the level
// being read starts.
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
		return nil, fmt.Errorf("%.40q is not a level; write a line for each, as %s", rest, exampleLevel)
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
		return Entry{}, fmt.Errorf("this level is cut short or is not JSON (%w); write it as %s", err, exampleLevel)
	case err != nil || header.Level == nil:
		return Entry{}, fmt.Errorf(`there is no "level" number here; write a line for each level, as %s`, exampleLevel)
	}
	var number jsonInt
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
