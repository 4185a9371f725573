package pack

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Objects returns a sweep as one JSON object, {"levels":[…]}, in which each tile
// is an object. It has no array directly within an array, which Unity's serialiser
// cannot read, unless a studio's own key does.
//
// A level of from, the pack that was swept, is written as it came, with the sweep's
// findings added. Units must be those that it was read in. Levels keep that pack's
// order, in which the game may play them, and any that it lacks come last.
func Objects(lines []Line, from Pack, units Units) ([]byte, error) {
	entries, places := make(map[int]Entry, len(from.Entries)), make(map[int]int, len(from.Entries))
	for i, entry := range from.Entries {
		entries[entry.Number], places[entry.Number] = entry, i-len(from.Entries) // before the 0 of one that is lacking
	}
	var wrapper object
	if len(lines) > 0 {
		wrapper = object(lines[0].PackKeys)
	}
	lines = slices.SortedStableFunc(slices.Values(lines), func(a, b Line) int { return places[a.Number] - places[b.Number] })
	return wrap(wrapper, cmp.Or(from.levelsKey, "levels"), len(lines), func(i int) (string, error) {
		level, err := asObject(lines[i].Whole(), entries[lines[i].Number], units)
		if err != nil {
			return "", fmt.Errorf("level %d: %w", lines[i].Number, err)
		}
		return level.String(), nil
	})
}

// wrap gives each level a line of its own, so that two packs can be compared by line.
// It asks for each level twice, first for its size, so that it holds the text only once.
func wrap(keys object, levelsKey string, levels int, levelAt func(index int) (string, error)) ([]byte, error) {
	if keys.has(levelsKey) { // As when packs of two studios are joined.
		levelsKey = "levels"
	}
	const separator, tail = ",\n", "\n]}\n"
	head := strings.TrimSuffix(append(slices.Clone(keys), member{levelsKey, "[]"}).String(), "]}") + "\n"
	size := len(head) + len(tail)
	for i := range levels {
		level, err := levelAt(i)
		if err != nil {
			return nil, err
		}
		size += len(separator) + len(level)
	}
	text := append(make([]byte, 0, size), head...)
	for i := range levels {
		if i > 0 {
			text = append(text, separator...)
		}
		level, _ := levelAt(i) // It has just succeeded.
		text = append(text, level...)
	}
	return append(text, tail...), nil
}

// asObject takes the zero Entry for a level that is in no pack.
func asObject(line Line, entry Entry, units Units) (object, error) {
	found, err := line.header()
	if err != nil {
		return nil, err
	}
	level := entry.keys()
	for _, k := range sweepKeys {
		// Unity writes every field, so a level may have an empty tag or a target of 0.
		given := gjson.Parse(level.get(k.name))
		isBlank := !k.measured && given.Type != gjson.JSON && given.Str == "" && given.Num == 0
		if !found.has(k.name) && !isBlank && k.name != "skeleton" && k.name != "tile_keys" {
			level.take(k.name)
		}
	}
	for _, m := range found {
		// A line has the number of "level_007", and a name that may have been cut.
		if keepsOwn := (m.key == "level" || m.key == "skeleton") && stringOf(level.get(m.key)) != ""; !keepsOwn {
			level.set(m.key, m.value)
		}
	}
	if len(line.Board) == 0 {
		level.set("tiles", withoutArrays(line.tiles()))
	} else {
		level.set("tiles", tilesAsObjects(line, elementsOf(level.get("tiles")), units))
		level.take("tile_keys")
	}
	if len(line.Solution) == 0 {
		level.take("solution")
	} else {
		level.set("solution", solutionText(line.Solution))
	}
	return withStudioKeys(level), nil
}

// tilesAsObjects keeps those of the given tiles that are objects already.
func tilesAsObjects(line Line, given []string, units Units) string {
	tiles, keys := make([]string, len(line.Board)), elementsOf(line.Own.tileKeys)
	for i, s := range line.Own.symbols.on(line.Board) {
		if i < len(given) && isObject(given[i]) {
			tiles[i] = splitTile(given[i]).withSymbol(s)
			continue
		}
		at := line.Board[i].Position
		tile := object{{"x", units.write(at.X)}, {"y", units.write(at.Y)}, {"z", strconv.Itoa(at.Z)}, {"symbol", string(s)}}
		if i < len(keys) {
			tile = append(tile, objectOf(keys[i])...)
		}
		tiles[i] = tile.String()
	}
	return arrayOf(tiles)
}

// withoutArrays names the values of tiles that could not be read. One bad level
// would otherwise keep Unity from loading the pack.
func withoutArrays(value string) string {
	if !isArray(value) {
		return value
	}
	tiles := elementsOf(value)
	for i, text := range tiles {
		if !isArray(text) {
			continue
		}
		var tile object
		for field, value := range elementsOf(text) {
			name := "value_" + strconv.Itoa(field+1)
			if field < len(fieldNames) {
				name = fieldNames[field]
			}
			tile = append(tile, member{name, value})
		}
		tiles[i] = tile.String()
	}
	return arrayOf(tiles)
}

// CheckObjects reads a pack of objects as a sweep would, and returns an error
// unless it says what the lines do, in any order.
func CheckObjects(data []byte, lines []Line, units Units) error {
	text := string(data)
	if !json.Valid(data) || !isArray(levelsIn(objectOf(text)).value) {
		return errors.New(`it is not one object with a list of "levels"`)
	}
	p, err := Parse("the pack", text, Reading{Units: units, Keep: true})
	switch {
	case err != nil:
		return err
	case len(p.Entries) != len(lines):
		return fmt.Errorf("it has %d levels and the batches have %d", len(p.Entries), len(lines))
	case object(p.Keys).String() != object(lines[0].PackKeys).String():
		return errors.New("its own keys are not those in the batches")
	}
	lines = slices.SortedFunc(slices.Values(lines), func(a, b Line) int { return a.Number - b.Number })
	sortByNumber(p.Entries)
	for i, entry := range p.Entries {
		if err := entry.checkSwept(lines[i].Whole()); err != nil {
			return fmt.Errorf("level %d: %w", lines[i].Number, err)
		}
	}
	return nil
}

func (e Entry) checkSwept(want Line) error {
	keys := e.keys()
	stated := slices.Clone(keys)
	stated.take("tiles")
	stated.take("level") // It may be a string.
	h := header{Level: e.Number}
	if err := json.Unmarshal([]byte(stated.String()), &h); err != nil {
		return err
	}
	got, err := h.line()
	if err != nil {
		return err
	}
	got.Level, got.Own, _ = e.decode(keys) // A fault shows in the comparison.
	got.PackKeys = want.PackKeys
	if got.Solution, err = solutionOf(keys.get("solution")); err != nil {
		return err
	}
	if len(want.Board) == 0 && compact(keys.get("tiles")) == withoutArrays(want.tiles()) {
		got.Own.tiles, got.Own.tileKeys = want.tiles(), compact(keys.get("tile_keys"))
	}
	gotText, gotErr := got.Marshal()
	wantText, wantErr := want.Marshal()
	if err := cmp.Or(gotErr, wantErr); err != nil || bytes.Equal(gotText, wantText) {
		return err
	}
	return errors.New("it is not as its batch has it")
}
