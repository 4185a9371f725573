package bingo

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render/sheets"
)

const csvHeader = "series,card,code," +
	"r1c1,r1c2,r1c3,r1c4,r1c5,r1c6,r1c7,r1c8,r1c9," +
	"r2c1,r2c2,r2c3,r2c4,r2c5,r2c6,r2c7,r2c8,r2c9," +
	"r3c1,r3c2,r3c3,r3c4,r3c5,r3c6,r3c7,r3c8,r3c9"

// maxRowBytes holds two numbers of 8 digits, a code, 15 balls, 29 commas and a
// line break.
const maxRowBytes = 2*8 + 6 + 15*2 + 29 + 1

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

// appendRows appends a row for each card of a series. No field needs quotes.
func appendRows(file []byte, number int, series *sheets.Series) []byte {
	for card := range series.Cards {
		file = append(strconv.AppendInt(file, int64(number), 10), ',')
		file = append(strconv.AppendInt(file, int64(cardNumber(number, card)), 10), ',')
		file = append(file, series.Codes[card][:]...)

		var squares [bingo.Rows * bingo.Columns * len(field{}.text)]byte
		size := 0
		for row := range bingo.Rows {
			for _, ball := range &series.Cards[card][row] {
				*(*[4]byte)(squares[size:]) = fields[ball].text
				size += fields[ball].size
			}
		}
		file = append(append(file, squares[:size]...), '\n')
	}
	return file
}

// cardNumber returns the number in the order of a series' card, counted from 0.
func cardNumber(series, card int) int { return (series-1)*bingo.CardsPerSeries + card + 1 }

// seriesOf returns the series that holds the card with a given number.
func seriesOf(card int) int { return (card-1)/bingo.CardsPerSeries + 1 }

func cutLine(text []byte) (line, rest []byte) {
	line, rest, _ = bytes.Cut(text, []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r")), rest
}

// parseRow reads the row of a series' card, counted from 0.
func parseRow(row []byte, number, card int, series *sheets.Series) error {
	if len(row) == 0 {
		return errors.New("its row is missing")
	}
	var buffer [40]byte
	start := append(strconv.AppendInt(buffer[:0], int64(number), 10), ',')
	start = append(strconv.AppendInt(start, int64(cardNumber(number, card)), 10), ',')
	rest, numbered := bytes.CutPrefix(row, start)
	if !numbered {
		return fmt.Errorf("the numbering is broken: its row starts %.20q and not %q", row, string(start))
	}
	code := series.Codes[card][:]
	if bytes.IndexByte(rest, ',') != len(code) {
		return fmt.Errorf("its check code is not %d letters", len(code))
	}
	return parseSquares(rest[copy(code, rest)+1:], &series.Cards[card])
}

func parseSquares(text []byte, card *bingo.Card) error {
	const squares = bingo.Rows * bingo.Columns
	square, number := 0, 0
	for _, character := range text {
		if character == ',' {
			if square++; square == squares {
				break
			}
			number = 0
			continue
		}
		number = number*10 + int(character-'0')
		if character-'0' > 9 || number < 1 || number > bingo.Balls {
			return fmt.Errorf("r%dc%d is neither blank nor a number from 1 to %d", square/bingo.Columns+1, square%bingo.Columns+1, bingo.Balls)
		}
		card[square/bingo.Columns][square%bingo.Columns] = bingo.Ball(number)
	}
	if square != squares-1 {
		return fmt.Errorf("it has %d squares, not %d", bytes.Count(text, []byte(","))+1, squares)
	}
	return nil
}
