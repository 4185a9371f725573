package bingo

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A csvFormat writes and reads the data files of one order, which have a row for
// each card. Its methods count cards from 1 through the order.
type csvFormat struct {
	variant bingo.Variant
	// firstCard is the number printed on the order's first card.
	firstCard int
}

// printed returns the number that a card bears.
func (f csvFormat) printed(card int) int { return card + f.firstCard - 1 }

// card reverses printed.
func (f csvFormat) card(printed int) int { return printed - f.firstCard + 1 }

func (f csvFormat) hasSeries() bool { return f.variant.CardsPerSeries() > 1 }
func (f csvFormat) squares() int    { return f.variant.Rows() * f.variant.Columns() }

func (f csvFormat) header() string {
	header := "card,code"
	if f.hasSeries() {
		header = "series," + header
	}
	for square := range f.squares() {
		header += "," + f.squareName(square)
	}
	return header
}

func (f csvFormat) squareName(square int) string {
	return fmt.Sprintf("r%dc%d", square/f.variant.Columns()+1, square%f.variant.Columns()+1)
}

// usualRowBytes holds two numbers of 8 digits, a code, the squares and a line break.
func (f csvFormat) usualRowBytes() int { return 2*9 + 6 + f.squares() + 2*f.variant.Numbers() + 1 }

// A field is a comma and a square's digits, padded so that all copy alike.
type field struct {
	text [4]byte
	size int
}

var fields = func() (all [1 << 8]field) {
	for ball := range all {
		text := ","
		if bingo.Ball(ball) != bingo.Blank {
			text += strconv.Itoa(ball)
		}
		all[ball].size = copy(all[ball].text[:], text)
	}
	return all
}()

// appendStart appends the fields that number a card, each with its comma.
func (f csvFormat) appendStart(row []byte, card int) []byte {
	if f.hasSeries() {
		row = append(strconv.AppendInt(row, int64(seriesOf(card)), 10), ',')
	}
	return append(strconv.AppendInt(row, int64(f.printed(card)), 10), ',')
}

// seriesOf returns the 90-ball series that holds a card.
func seriesOf(card int) int { return (card-1)/bingo.CardsPerSeries + 1 }

// appendRow appends a card's row. No field needs quotes.
func (f csvFormat) appendRow(file []byte, card int, face *bingo.Face) []byte {
	file = append(f.appendStart(file, card), face.Code[:]...)
	var squares [len(face.Squares) * len(field{}.text)]byte
	size := 0
	for _, ball := range face.Squares[:f.squares()] {
		*(*[4]byte)(squares[size:]) = fields[ball].text
		size += fields[ball].size
	}
	return append(append(file, squares[:size]...), '\n')
}

func cutLine(text []byte) (line, rest []byte) {
	line, rest, _ = bytes.Cut(text, []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r")), rest
}

// parseRow reads a card's row into an empty face.
func (f csvFormat) parseRow(row []byte, card int, face *bingo.Face) error {
	if len(row) == 0 {
		return errors.New("its row is missing")
	}
	var buffer [40]byte
	start := f.appendStart(buffer[:0], card)
	rest, numbered := bytes.CutPrefix(row, start)
	if !numbered {
		return fmt.Errorf("the numbering is broken: its row starts %.20q and not %q", row, string(start))
	}
	if bytes.IndexByte(rest, ',') != len(face.Code) {
		return fmt.Errorf("its check code is not %d letters", len(face.Code))
	}
	return f.parseSquares(rest[copy(face.Code[:], rest)+1:], face.Squares[:f.squares()])
}

func (f csvFormat) parseSquares(text []byte, squares []bingo.Ball) error {
	square, number := 0, 0
	for _, character := range text {
		if character == ',' {
			if square++; square == len(squares) {
				break
			}
			number = 0
			continue
		}
		number = number*10 + int(character-'0')
		if character-'0' > 9 || number < 1 || number > int(f.variant) {
			return fmt.Errorf("%s is neither blank nor a number from 1 to %d", f.squareName(square), f.variant)
		}
		squares[square] = bingo.Ball(number)
	}
	if square != len(squares)-1 {
		return fmt.Errorf("it has %d squares, not %d", bytes.Count(text, []byte(","))+1, len(squares))
	}
	return nil
}
