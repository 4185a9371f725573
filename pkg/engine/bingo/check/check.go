// Package check states the rules of each game of bingo plainly, square by square.
//
// It takes only types and constants from package bingo, and none of its logic,
// so a mistake in the generator is not repeated here.
package check

import (
	"fmt"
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

// A pattern has 1 for each numbered square and 0 for each blank one, so that
// adding squares counts their numbers.
type pattern [3][9]uint8

func (p *pattern) trace(card *bingo.Card) {
	for row := range 3 {
		for column := range 9 {
			p[row][column] = uint8(min(uint(card[row][column]), 1))
		}
	}
}

func (p *pattern) across(row, column int) uint8 {
	return p[row][column] + p[row][column+1] + p[row][column+2]
}

func (p *pattern) down(column int) uint8 { return p[0][column] + p[1][column] + p[2][column] }

func (p *pattern) block(row, column int) uint8 {
	return p[row][column] + p[row][column+1] + p[row+1][column] + p[row+1][column+1]
}

// countFault checks what all rules ask of a layout.
func (p *pattern) countFault() string {
	for row := range 3 {
		if count := p.across(row, 0) + p.across(row, 3) + p.across(row, 6); count != 5 {
			return fmt.Sprintf("row %d has %d numbers, not 5", row+1, count)
		}
	}
	for column := range 9 {
		if p.down(column) == 0 {
			return fmt.Sprintf("column %d has no number", column+1)
		}
	}
	return ""
}

// spanishFault checks what Spanish rules add, given the series' earlier cards.
func (p *pattern) spanishFault(earlier []pattern) string {
	for column := range 9 {
		if p.down(column) == 3 {
			return fmt.Sprintf("column %d has three numbers", column+1)
		}
	}
	for row := range 3 {
		if a, b, c := p.across(row, 0), p.across(row, 3), p.across(row, 6); max(a, b, c) != 2 {
			return fmt.Sprintf("the thirds of row %d hold %d, %d and %d numbers, not 2, 2 and 1", row+1, a, b, c)
		}
		for column := range 7 {
			if count := p.across(row, column); count == 0 || count == 3 {
				return fmt.Sprintf("columns %d to %d of row %d are all numbered or all blank", column+1, column+3, row+1)
			}
		}
	}
	for row := range 2 {
		for column := range 8 {
			if count := p.block(row, column); count == 0 || count == 4 {
				return fmt.Sprintf("the 2 × 2 block at row %d, column %d is all numbered or all blank", row+1, column+1)
			}
		}
	}
	if slices.Contains(earlier, *p) {
		return "its layout comes twice in the series"
	}
	return ""
}
