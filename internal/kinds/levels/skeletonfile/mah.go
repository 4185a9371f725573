package skeletonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
)

var startsAsMah = regexp.MustCompile(`^\s*(\{|\[\s*([{\]]|$))`)

// mahBoardKeys are those that mah writes. Only "name" and "map" bear on a skeleton.
var mahBoardKeys = []string{"name", "map", "id", "by", "cat"}

func parseMah(text string, n *notes) ([]*rawSkeleton, error) {
	var file json.RawMessage
	if syntax, broken := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), &file)); broken {
		return nil, errorAt(1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), "the JSON is cut short or broken: %w", syntax)
	}
	boards, err := mahBoards(file, n)
	if err != nil {
		return nil, err
	}
	raws := make([]*rawSkeleton, len(boards))
	for i, board := range boards {
		raws[i] = new(rawSkeleton)
		if err := readMahBoard(raws[i], board, n); err != nil {
			return nil, fmt.Errorf("board %d, %.40q: %w", i+1, raws[i].name, err)
		}
	}
	return raws, nil
}

// mahBoards takes a list of boards, an object with such a list, or one board.
func mahBoards(file json.RawMessage, n *notes) ([]json.RawMessage, error) {
	if boards, isList := decodeList(file); isList {
		return boards, nil
	}
	object, err := decodeObject(file)
	if err != nil {
		return nil, err
	}
	boards, isList := decodeList(object["boards"])
	switch {
	case object["boards"] == nil && object["map"] == nil:
		return nil, fmt.Errorf(`the JSON has neither "boards" nor "map", only %.20q: %w`, firstFew(object.unknownKeys()), ErrUnknownFormat)
	case object["boards"] != nil && !isList:
		return nil, errors.New(`"boards" is not a list; put the boards between [ and ]`)
	}
	// "mah" is the version of the format.
	delete(object, "mah")
	delete(object, "boards")
	if object["map"] == nil {
		noteUnknownKeys(n, object.unknownKeys())
		return boards, nil
	}
	board, err := json.Marshal(object)
	return append(boards, board), err
}

func readMahBoard(s *rawSkeleton, raw json.RawMessage, n *notes) error {
	board, err := decodeObject(raw)
	if err != nil {
		return err
	}
	if name := board["name"]; name != nil && json.Unmarshal(name, &s.name) != nil {
		return fmt.Errorf("the name %.40q is not text; put it in double quotes", name)
	}
	unknown := board.unknownKeys(mahBoardKeys...)
	layers, isList := decodeList(board["map"])
	switch {
	case board["map"] == nil && len(unknown) > 0:
		return fmt.Errorf(`it has no "map", but has %.20q; put its layers under "map"`, firstFew(unknown))
	case !isList:
		return errors.New(`it has no list of layers; write "map":[[z,[[y,cells],…]],…]`)
	}
	noteUnknownKeys(n, unknown)
	for _, layer := range layers {
		if err := addMahLayer(s, layer); err != nil {
			return err
		}
	}
	return nil
}

func noteUnknownKeys(n *notes, keys []string) {
	for _, key := range keys {
		n.add(0, "ignored the key %.40q, which mah files do not have; check its spelling", key)
	}
}

func firstFew(keys []string) []string { return keys[:min(len(keys), 5)] }

func addMahLayer(s *rawSkeleton, layer json.RawMessage) error {
	z, rest, isPair := splitPair(layer)
	rows, isList := decodeList(rest)
	if !isPair || !isList {
		return fmt.Errorf("%.40q is not a layer; write [z,[[y,cells],…]]", layer)
	}
	for _, row := range rows {
		y, cells, isPair := splitPair(row)
		if !isPair || !addMahCells(s, cells, y, z) {
			return fmt.Errorf("%.40q on layer %d is not a row; write [y,x] or [y,[x,[start,count],…]] in whole numbers", row, z)
		}
	}
	return nil
}

// addMahCells takes one x, or a list of x values and [start,count] runs.
func addMahCells(s *rawSkeleton, cells json.RawMessage, y, z int) bool {
	list, isList := decodeList(cells)
	if !isList {
		list = []json.RawMessage{cells}
	}
	for _, cell := range list {
		if x, isNumber := userfile.WholeNumber(string(cell)); isNumber {
			s.add(x, y, z)
			continue
		}
		start, rest, isPair := splitPair(cell)
		count, isNumber := userfile.WholeNumber(string(rest))
		if !isPair || !isNumber || count < 1 {
			return false
		}
		for i := range count {
			if !s.add(start+2*i, y, z) {
				break
			}
		}
	}
	return true
}

// splitPair splits [number,rest].
func splitPair(raw json.RawMessage) (number int, rest json.RawMessage, ok bool) {
	pair, _ := decodeList(raw)
	if len(pair) != 2 {
		return 0, nil, false
	}
	number, ok = userfile.WholeNumber(string(pair[0]))
	return number, pair[1], ok
}
