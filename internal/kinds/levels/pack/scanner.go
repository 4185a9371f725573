package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A scanner splits one file into entries.
type scanner struct {
	text    string
	reading Reading
	// fileNumber is for a file's only level, if that states no number.
	fileNumber int
	// unnumbered is the level that took it, as it was written.
	unnumbered object

	name string
	pack Pack
	// offset and line are where the level being read starts.
	offset, line int
	lineOf       map[int]int
}

func (s *scanner) parse(name string) (Pack, error) {
	s.name, s.line, s.lineOf = name, 1, map[int]int{}
	if err := s.scan(); err != nil {
		return Pack{}, fmt.Errorf("%s:%d: %w", name, s.line, err)
	}
	if len(s.pack.Entries) == 0 {
		return Pack{}, errNoLevels(name)
	}
	if rules, given := rulesOf(object(s.pack.Keys).get("rules")); given && s.pack.Rules == nil {
		s.pack.Rules = []mahjong.Rules{rules}
	}
	return s.pack, nil
}

func (s *scanner) scan() error {
	decoder := json.NewDecoder(strings.NewReader(s.text))
	inArray := strings.HasPrefix(strings.TrimSpace(s.text), "[")
	if inArray {
		if _, err := decoder.Token(); err != nil {
			return err
		}
	}
	for decoder.More() {
		s.moveTo(int(decoder.InputOffset()))
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return s.explainSyntax(err)
		}
		if err := s.addValue(s.text[s.offset:decoder.InputOffset()]); err != nil {
			return err
		}
	}

	s.moveTo(int(decoder.InputOffset()))
	switch rest := strings.TrimSpace(s.text[s.offset:]); {
	case inArray && rest == "":
		return errors.New(`the pack is cut short: its array has no closing "]"`)
	case inArray && rest != "]", !inArray && rest != "":
		return fmt.Errorf("%.40q is not a level; write a line for each, as %s", rest, exampleLevel)
	}
	return nil
}

// moveTo moves to the first value at or after an offset.
func (s *scanner) moveTo(offset int) {
	start := len(s.text) - len(strings.TrimLeft(s.text[offset:], ", \t\r\n"))
	s.line += strings.Count(s.text[s.offset:start], "\n")
	s.offset = start
}

// explainSyntax moves to the line of the fault, which in an indented pack may be
// thousands below the start of its object.
func (s *scanner) explainSyntax(err error) error {
	start, rest := s.line, strings.TrimRight(s.text[s.offset:], " \t\r\n")
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		s.line += strings.Count(rest, "\n")
		return fmt.Errorf("the pack is cut short: what starts on line %d is never closed; export it again", start)
	}
	// A decoder's offsets leave out the tokens that it has read.
	again := json.NewDecoder(strings.NewReader(rest)).Decode(new(json.RawMessage))
	if syntax, found := errors.AsType[*json.SyntaxError](again); found {
		s.line += strings.Count(rest[:max(syntax.Offset-1, 0)], "\n")
	}
	return fmt.Errorf("this is cut short or is not JSON (%w); check the commas, quotes and brackets here and on the line before", err)
}

// addValue takes a level or a wrapper.
func (s *scanner) addValue(text string) error {
	keys := objectOf(text)
	list := levelsIn(keys)
	if !s.reading.Keep || !isArray(list.value) {
		return s.addLevel(text, keys)
	}
	s.pack.levelsKey = cmp.Or(s.pack.levelsKey, list.key)
	s.pack.addKeys(s.name, slices.DeleteFunc(keys, func(m member) bool { return m.key == list.key && isArray(m.value) }))
	start := s.offset
	for key, value := range gjson.Parse(text).ForEach {
		if key.Str != list.key || !value.IsArray() {
			continue
		}
		for _, level := range value.ForEach {
			s.moveTo(start + level.Index)
			if err := s.addLevel(level.Raw, objectOf(level.Raw)); err != nil {
				return err
			}
		}
	}
	return nil
}

// levelsIn returns a wrapper's list of levels, or nothing if keys is not a wrapper.
// Many Unity projects call the list "Items", but a level may have items of its own.
func levelsIn(keys object) member {
	for _, name := range []string{"levels", "items"} {
		i := keys.index(name)
		if i < 0 || !isArray(keys[i].value) {
			continue
		}
		holdsLevels := objectOf(gjson.Get(keys[i].value, "0").Raw).has("tiles")
		if holdsLevels || name == "levels" && !keys.has("tiles") && !keys.has("level") {
			return keys[i]
		}
	}
	return member{}
}

func (s *scanner) addLevel(text string, keys object) error {
	number, err := numberIn(keys)
	switch {
	case s.unnumbered != nil:
		s.line = s.lineOf[s.fileNumber]
		return fmt.Errorf("%w; only a file's only level can take its number from the file's name", errNoNumber(s.unnumbered))
	case err != nil:
		return err
	case number == noNumber && (s.fileNumber == noNumber || len(s.pack.Entries) > 0 || !keys.has("tiles")):
		return errNoNumber(keys)
	case number == noNumber:
		number, s.unnumbered = s.fileNumber, slices.Clone(keys)
		text = slices.Insert(keys, 0, member{"level", strconv.Itoa(number)}).String()
	}
	if first, taken := s.lineOf[number]; taken {
		return fmt.Errorf("level %d is on line %d too; give each level a number of its own", number, first)
	}
	s.lineOf[number] = s.line
	s.pack.Entries = append(s.pack.Entries, Entry{Number: number, source: text, reading: s.reading})
	if s.reading.Keep {
		keys = withLineKeys(keys)
		s.pack.addKeys(s.name, objectOf(keys.get("pack_keys")))
		s.recordGame(keys)
	}
	return nil
}

// recordGame takes a level with line keys. A sweep leaves the default rules and
// player out, so a swept level that names none records those.
func (s *scanner) recordGame(level object) {
	swept := level.has("verdict")
	if rules, given := rulesOf(level.get("rules")); given || swept {
		s.pack.Rules = appendNew(s.pack.Rules, rules)
	}
	if player := mahjong.Player(stringOf(level.get("player"))); player != "" || swept {
		s.pack.Players = appendNew(s.pack.Players, cmp.Or(player, mahjong.Casual))
	}
}
