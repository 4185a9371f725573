package wordsearch

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/jobs"
)

// An item is a byte each for the row, column and direction of every word, in
// the list's order, and then the grid's rows in UTF-8 with "\n" between them. If it has
// only some of its list's words, it starts with the index that they were dealt to.
const bytesPerAnswer, bytesPerIndex = 3, 4

func (d *dealer) encodeItem(index int, puzzle wordsearch.Puzzle) jobs.Item {
	grid := strings.Join(puzzle.Grid, "\n")
	item := make(jobs.Item, 0, bytesPerIndex+bytesPerAnswer*len(puzzle.Words)+len(grid))
	if !d.dealsAll() {
		item = binary.BigEndian.AppendUint32(item, uint32(index))
	}
	for _, answer := range puzzle.Words {
		item = append(item, byte(answer.Row), byte(answer.Column), byte(answer.Direction))
	}
	return append(item, grid...)
}

var errCutShort = errors.New("the puzzle is cut short")

// decodeItem leaves it to the engine to say whether the puzzle is sound.
func (d *dealer) decodeItem(item jobs.Item) (wordsearch.Puzzle, error) {
	words := d.list
	if !d.dealsAll() {
		if len(item) < bytesPerIndex {
			return wordsearch.Puzzle{}, errCutShort
		}
		words, item = d.words(int(binary.BigEndian.Uint32(item))), item[bytesPerIndex:]
	}
	if len(item) <= bytesPerAnswer*len(words) {
		return wordsearch.Puzzle{}, errCutShort
	}
	puzzle := wordsearch.Puzzle{Words: make([]wordsearch.Answer, len(words))}
	for i, word := range words {
		at := wordsearch.Position{Row: int(item[0]), Column: int(item[1]), Direction: wordsearch.Direction(item[2])}
		puzzle.Words[i], item = wordsearch.Answer{Word: word, Position: at}, item[bytesPerAnswer:]
	}
	puzzle.Grid = strings.Split(string(item), "\n")
	return puzzle, nil
}

// keyOf stands for the grid alone, so one grid cannot pass twice with other answers.
func keyOf(puzzle wordsearch.Puzzle) jobs.Key {
	return jobs.Key(engine.Hash([]byte(strings.Join(puzzle.Grid, "\n"))))
}
