// Package check states the rules of each game of bingo plainly, square by square.
//
// It takes only types and constants from package bingo, and none of its logic,
// so a mistake in the generator is not repeated here.
package check

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A Fault is a broken rule.
type Fault struct {
	// Card is the faulty card's place in its series, from 0.
	Card int
	// Reason counts rows and columns from 1.
	Reason string
}

func (f *Fault) Error() string { return fmt.Sprintf("card %d: %s", f.Card+1, f.Reason) }

// Series returns nil for a valid series, and otherwise a [*Fault] for the first
// card that breaks a rule.
func Series(series *bingo.Series, rules bingo.Rules) error {
	var seen [91]bool
	var patterns [6]pattern
	for i := range series {
		card, p := &series[i], &patterns[i]
		p.trace(card)
		reason := p.countFault()
		if reason == "" {
			reason = numberFault(card, &seen)
		}
		if reason == "" && rules != bingo.UK {
			reason = p.spanishFault(patterns[:i])
		}
		if reason != "" {
			return &Fault{Card: i, Reason: reason}
		}
	}
	// Six cards of 15 different numbers leave none of the 90 out.
	return nil
}

var (
	lowest  = [9]bingo.Ball{1, 10, 20, 30, 40, 50, 60, 70, 80}
	highest = [9]bingo.Ball{9, 19, 29, 39, 49, 59, 69, 79, 90}
)

// numberFault checks a card's numbers, and adds them to those seen in its series.
//
// Blanks fall at random, so skipping them would be slow. Each test passes a blank
// instead: it is 0, and 1 less than that is the greatest byte.
func numberFault(card *bingo.Card, seen *[91]bool) string {
	for column := range 9 {
		above := bingo.Blank
		for row := range 3 {
			number := card[row][column]
			switch {
			case number-1 < lowest[column]-1 || number > highest[column]:
				return fmt.Sprintf("%d is in column %d, which holds %d to %d", number, column+1, lowest[column], highest[column])
			case seen[number]:
				return fmt.Sprintf("%d comes twice in the series", number)
			case number-1 < above:
				return fmt.Sprintf("%d is below %d in column %d, and numbers must ascend", number, above, column+1)
			}
			seen[number], above = true, bingo.Ball(max(uint(above), uint(number)))
			seen[bingo.Blank] = false
		}
	}
	return ""
}

// A pattern has a word for each row, with bit c set if column c has a number.
type pattern [3]uint

const allColumns = 1<<9 - 1

func (p *pattern) trace(card *bingo.Card) {
	for row := range 3 {
		var numbered uint
		for column := 8; column >= 0; column-- {
			numbered = numbered<<1 | min(uint(card[row][column]), 1)
		}
		p[row] = numbered
	}
}

// firstColumn counts from 1.
func firstColumn(columns uint) int { return bits.TrailingZeros(columns) + 1 }

// countFault checks what all rules ask of a layout.
func (p *pattern) countFault() string {
	for row, numbered := range p {
		if count := bits.OnesCount(numbered); count != 5 {
			return fmt.Sprintf("row %d has %d numbers, not 5", row+1, count)
		}
	}
	if empty := allColumns &^ (p[0] | p[1] | p[2]); empty != 0 {
		return fmt.Sprintf("column %d has no number", firstColumn(empty))
	}
	return ""
}

// spanishFault checks what Spanish rules add, given the series' earlier cards.
func (p *pattern) spanishFault(earlier []pattern) string {
	if full := p[0] & p[1] & p[2]; full != 0 {
		return fmt.Sprintf("column %d has three numbers", firstColumn(full))
	}
	for row, numbered := range p {
		if a, b, c := bits.OnesCount(numbered&7), bits.OnesCount(numbered>>3&7), bits.OnesCount(numbered>>6); max(a, b, c) != 2 {
			return fmt.Sprintf("the thirds of row %d hold %d, %d and %d numbers, not 2, 2 and 1", row+1, a, b, c)
		}
		blank := allColumns &^ numbered
		if runs := numbered&(numbered>>1)&(numbered>>2) | blank&(blank>>1)&(blank>>2); runs != 0 {
			return fmt.Sprintf("columns %d to %d of row %d are all numbered or all blank", firstColumn(runs), firstColumn(runs)+2, row+1)
		}
	}
	for row := range 2 {
		numbered, blank := p[row]&p[row+1], allColumns&^(p[row]|p[row+1])
		if blocks := numbered&(numbered>>1) | blank&(blank>>1); blocks != 0 {
			return fmt.Sprintf("the 2 × 2 block at row %d, column %d is all numbered or all blank", row+1, firstColumn(blocks))
		}
	}
	if slices.Contains(earlier, *p) {
		return "its layout comes twice in the series"
	}
	return ""
}
