package perm

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
)

// A form is one way to write a card as a run of cells.
type form struct {
	variant bingo.Variant
	// squares has the square of each cell. For the 15 numbers of a 90-ball card it
	// has the first square of each one's row, and the number gives the column.
	squares  []int
	noBlanks bool
}

// forms has the larger cards first, since part of one may pass for a smaller.
var forms = func() (all []form) {
	for _, v := range []bingo.Variant{bingo.Balls75, bingo.Balls80, bingo.Balls90, bingo.Balls30} {
		var byRows, byColumns []int
		for i := range v.Rows() * v.Columns() {
			byRows, byColumns = append(byRows, i), append(byColumns, i%v.Rows()*v.Columns()+i/v.Rows())
		}
		for _, squares := range [][]int{byRows, byColumns} {
			all = append(all, form{variant: v, squares: squares})
			if centre := len(squares) / 2; v.HasFreeCentre() {
				all = append(all, form{variant: v, squares: append(squares[:centre:centre], squares[centre+1:]...)})
			}
		}
		if v == bingo.Balls90 {
			var rowStarts []int
			for i := range v.Numbers() {
				rowStarts = append(rowStarts, i/bingo.NumbersPerLine*bingo.Columns)
			}
			all = append(all, form{v, rowStarts, true})
		}
	}
	return all
}()

// A placement is a form, and the column of the file that has each of its cells.
type placement struct {
	form
	columns []int
}

// read fills in a card, and has the independent checker judge it.
func (p *placement) read(r row, card *bingo.Squares) error {
	previous := -1
	for i, column := range p.columns {
		ball, err := p.ball(r, column)
		if err != nil {
			return err
		}
		square := p.squares[i]
		if p.noBlanks {
			if ball == bingo.Blank {
				return fmt.Errorf("cell %d has no number, and the card needs %d", column+1, len(p.columns))
			}
			if square += p.columnOf(ball); square <= previous {
				return fmt.Errorf("%d in cell %d does not lie right of the %d before it, and each row has five numbers from left to right", ball, column+1, card[previous])
			}
		}
		card[square], previous = ball, square
	}
	if p.variant != bingo.Balls90 {
		return reasonOf(check.ColumnGrid(card, p.variant))
	}
	var ticket bingo.Card
	for row := range ticket {
		ticket[row] = [bingo.Columns]bingo.Ball(card[row*bingo.Columns:])
	}
	return reasonOf(check.Ticket(&ticket))
}

// reasonOf drops a fault's place in a series, which a lone card does not have.
func reasonOf(err error) error {
	if fault, ok := errors.AsType[*check.Fault](err); ok {
		return errors.New(fault.Reason)
	}
	return err
}

// ball takes any cell with no digit for a blank, such as FREE, LIBRE or a star. That
// hides no fault, since the checker knows how many numbers a card has, and where.
func (p *placement) ball(r row, column int) (bingo.Ball, error) {
	cell := r.cell(column)
	switch n, ok := number(cell); {
	case ok && n <= int(p.variant):
		return bingo.Ball(n), nil
	case cell == "-1" || !strings.ContainsFunc(cell, unicode.IsDigit):
		return bingo.Blank, nil
	default:
		return bingo.Blank, fmt.Errorf("%.20q in cell %d is not a number from 1 to %d", cell, column+1, p.variant)
	}
}

func (f *form) columnOf(ball bingo.Ball) int {
	if f.variant == bingo.Balls90 {
		return min(int(ball)/10, bingo.Columns-1)
	}
	return int(ball-1) / (int(f.variant) / f.variant.Columns())
}

// fit counts a row's numbers that lie where they may, less those that do not.
func (p *placement) fit(r row) (fit int) {
	previous := -1
	for i, column := range p.columns {
		ball, err := p.ball(r, column)
		if err == nil && ball == bingo.Blank {
			continue
		}
		square := p.squares[i] + p.columnOf(ball)
		if err == nil && (p.noBlanks && square > previous || !p.noBlanks && p.columnOf(ball) == p.squares[i]%p.variant.Columns()) {
			fit++
		} else {
			fit--
		}
		previous = square
	}
	return fit
}
