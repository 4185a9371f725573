// Package bingo makes bingo cards and their check codes.
//
// Cards of 90 balls come in series. A layout is a card's pattern of numbered and
// blank squares. A [Fisher] finds six layouts that hold 90 numbers between them,
// and deals the numbers into them. Cards of 75, 80 and 30 balls are made one at a
// time, by a [ColumnGrid]. Package check holds the same rules, stated a second
// time, for those who do not want to trust this one.
package bingo

import (
	"fmt"
)

// The dimensions of the 90-ball game.
const (
	Balls          = 90
	Rows           = 3
	Columns        = 9
	NumbersPerLine = 5
	CardsPerSeries = 6
)

// A Ball is a number from 1 to 90.
type Ball uint8

// Blank marks a square without a number.
const Blank Ball = 0

// column returns the ball's column, from 0. The last one takes 80 to 90.
func (b Ball) column() int { return min(int(b)/10, Columns-1) }

// columnOf is [Ball.column] as a table, with -1 for a byte that is no ball.
var columnOf = func() (columns [1 << 8]int8) {
	for ball := range columns {
		if columns[ball] = -1; 1 <= ball && ball <= Balls {
			columns[ball] = int8(Ball(ball).column())
		}
	}
	return columns
}()

// A Card is a 90-ball grid of squares, by row and then by column.
type Card [Rows][Columns]Ball

// A Series is six cards that hold each ball once.
type Series [CardsPerSeries]Card

// numbered returns 0 for a blank and 1 for any ball, without a branch.
func numbered(b Ball) int { return (int(b) + 0xFF) >> 8 }

// Append appends the series' 90 numbers, a byte each, card by card in reading
// order. A number implies its column, so nothing is lost.
func (s *Series) Append(to []byte) []byte {
	for i := range s {
		squares := s[i].Squares()
		to = squares.AppendNumbers(to)
	}
	return to
}

// ParseSeries reverses [Series.Append]. It checks only that the numbers fit
// into rows, and not that the cards obey any rules.
func ParseSeries(data []byte) (Series, error) {
	var series Series
	if len(data) != Balls {
		return series, fmt.Errorf("a series has %d numbers, not %d", Balls, len(data))
	}
	for line := range CardsPerSeries * Rows {
		card, row := line/Rows, line%Rows
		numbers := data[line*NumbersPerLine:][:NumbersPerLine]
		previous := -1
		for _, number := range numbers {
			ball := Ball(number)
			column := int(columnOf[ball])
			if column <= previous {
				return Series{}, fmt.Errorf("card %d, row %d: %d are not balls of five columns in order", card+1, row+1, numbers)
			}
			series[card][row][column], previous = ball, column
		}
	}
	return series, nil
}

// Wins returns the card's complete rows in the order of their completion. The
// first is the line, the second makes two lines, and the third the full house.
func (c *Card) Wins(calls Calls) []Win {
	var wins []Win
	var marked [Rows]int
	for i, ball := range calls {
		for row := range c {
			if c[row][ball.column()] != ball {
				continue
			}
			if marked[row]++; marked[row] == NumbersPerLine {
				wins = append(wins, Win{Row: row + 1, Ball: ball, Call: i + 1})
			}
		}
	}
	return wins
}

// Key returns the key of the card's 15 numbers, which is below 2^56. Cards with
// equal keys always tie for the full house, whatever their layouts. The card
// must be valid.
func (c *Card) Key() Key {
	var key Key
	smaller := 0
	for column := range Columns {
		for row := range Rows {
			ball := c[row][column]
			key += rankTerms[smaller][ball]
			smaller += numbered(ball)
		}
	}
	return key
}

// LineKey returns the key of the five numbers in a row, counted from 0. It never
// equals the key of a card. The card must be valid.
func (c *Card) LineKey(row int) Key {
	key, smaller := lineKeyBit, 0
	for _, ball := range &c[row] {
		key += rankTerms[smaller][ball]
		smaller += numbered(ball)
	}
	return key
}
