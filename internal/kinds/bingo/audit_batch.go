package bingo

import (
	"context"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A checkedBatch is what an audit needs of one batch. After a fault it ends with the
// faulty card.
type checkedBatch struct {
	order      *storedOrder
	firstCard  int
	cards      []setRank
	ballCounts ballCounts
	err        error

	// Only cards of 90 balls have these.
	lines   []lineRank
	layouts []layoutBits

	// sheets counts those that were read back, which takes sound data.
	sheets   int
	paperErr error
}

// ballCounts has how often each ball is in each place: on each card of a 90-ball
// series, or on each square of a column grid.
type ballCounts [len(bingo.Squares{})][bingo.Balls + 1]int

// layoutBits has a bit for each numbered square.
type layoutBits uint32

func checkBatch(ctx context.Context, order *storedOrder, batch int, coverage orders.Coverage) *checkedBatch {
	s := &checkedBatch{order: order, firstCard: order.cardsIn(batch).First}
	if s.err = ctx.Err(); s.err != nil {
		return s
	}
	var faces []bingo.Face
	faces, s.err = order.readBatch(ctx, batch)
	s.cards = make([]setRank, 0, len(faces))
	add := s.addColumnGrid
	if order.Variant() == bingo.Balls90 {
		add, s.layouts, s.lines = s.addStripCard, make([]layoutBits, 0, len(faces)), make([]lineRank, 0, len(faces)*bingo.Rows)
	}
	for i := range faces {
		if !add(&faces[i].Squares) {
			break
		}
	}
	if s.err == nil && coverage != orders.DataOnly && !order.DataOnly {
		s.sheets, s.paperErr = order.auditSheets(ctx, batch, faces)
	}
	return s
}

// addStripCard notes a card of 90 balls, if it has three rows of five numbers
// that all differ.
func (s *checkedBatch) addStripCard(squares *bingo.Squares) bool {
	var all ballSet
	var rows [bingo.Rows]ballSet
	var layout layoutBits
	counts := &s.ballCounts[len(s.cards)%bingo.CardsPerSeries]
	for row := range rows {
		var set ballSet
		for _, ball := range squares[row*bingo.Columns:][:bingo.Columns] {
			set = set.with(ball)
			layout = layout<<1 | layoutBits(min(ball, 1))
			counts[ball]++
		}
		set.low &^= 1 << bingo.Blank
		if set.len() != bingo.NumbersPerLine {
			return false
		}
		rows[row], all = set, ballSet{all.low | set.low, all.high | set.high}
	}
	if all.len() != bingo.Rows*bingo.NumbersPerLine {
		return false
	}
	s.cards, s.layouts = append(s.cards, all.rank(bingo.Balls)), append(s.layouts, layout)
	for _, row := range rows {
		s.lines = append(s.lines, lineRank(row.rank(bingo.Balls)))
	}
	return true
}

// addColumnGrid notes a card of another game, if its numbers all differ and lie
// in their columns. Its rank has a digit for each column, since the rank of 24
// balls among 75 would not fit a word.
func (s *checkedBatch) addColumnGrid(squares *bingo.Squares) bool {
	v := s.order.Variant()
	span, numbers := int(v)/v.Columns(), 0
	var rank setRank
	for column := range v.Columns() {
		var set ballSet
		for square := column; square < v.Rows()*v.Columns(); square += v.Columns() {
			if ball := squares[square]; ball != bingo.Blank && int(ball-1)/span == column {
				set = set.with(ball)
				s.ballCounts[square][ball]++
			}
		}
		rank, numbers = rank*choose[span][set.len()]+set.rank((column+1)*span), numbers+set.len()
	}
	if numbers != v.Numbers() {
		return false
	}
	s.cards = append(s.cards, rank)
	return true
}
