package skeletonfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var startsAsMah = regexp.MustCompile(`^\s*(\{|\[\s*([{\]]|$))`)

type mahBoard struct {
	Name string            `json:"name"`
	Map  []json.RawMessage `json:"map"`
}

func parseMah(text string) ([]*rawSkeleton, error) {
	boards, err := decodeMah(text)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		return nil, errorAt(1+strings.Count(text[:max(syntax.Offset-1, 0)], "\n"), "the JSON is cut short or broken: %w", err)
	}
	if err != nil {
		return nil, errors.New(`the JSON is not a list of boards; give each a "name" and a "map" of layers`)
	}
	raws := make([]*rawSkeleton, len(boards))
	for i, board := range boards {
		raws[i] = &rawSkeleton{name: board.Name}
		for _, layer := range board.Map {
			if err := addMahLayer(raws[i], layer); err != nil {
				return nil, fmt.Errorf("board %d, %.40q: %w", i+1, board.Name, err)
			}
		}
	}
	return raws, nil
}

// decodeMah takes a list of boards, an object with such a list, or one board.
func decodeMah(text string) ([]mahBoard, error) {
	var file struct {
		mahBoard
		Boards []mahBoard `json:"boards"`
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		err := json.Unmarshal([]byte(text), &file.Boards)
		return file.Boards, err
	}
	err := json.Unmarshal([]byte(text), &file)
	if file.Map != nil {
		return append(file.Boards, file.mahBoard), err
	}
	return file.Boards, err
}

func addMahLayer(s *rawSkeleton, layer json.RawMessage) error {
	z, rest, isPair := splitPair(layer)
	rows, isList := decode[[]json.RawMessage](rest)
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
	list, isList := decode[[]json.RawMessage](cells)
	if !isList {
		list = []json.RawMessage{cells}
	}
	for _, cell := range list {
		if x, isNumber := decode[int](cell); isNumber {
			s.add(x, y, z)
			continue
		}
		start, rest, isPair := splitPair(cell)
		count, isNumber := decode[int](rest)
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
	pair, _ := decode[[]json.RawMessage](raw)
	if len(pair) != 2 {
		return 0, nil, false
	}
	number, ok = decode[int](pair[0])
	return number, pair[1], ok
}

// decode refuses null, which package json would read as a 0.
func decode[T any](raw json.RawMessage) (value T, ok bool) {
	err := json.Unmarshal(raw, &value)
	return value, err == nil && string(raw) != "null"
}
