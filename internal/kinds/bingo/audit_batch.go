package bingo

import (
	"context"
	"errors"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A checkedBatch is what an audit needs of one batch. After a fault it ends with the
// faulty card.
type checkedBatch struct {
	order      *storedOrder
	firstCard  int
	cards      []setRank
	lines      []lineRank
	layouts    []layoutBits
	ballCounts ballCounts
	err        error

	// sheets counts those that were read back, which takes sound data.
	sheets   int
	paperErr error
}

// ballCounts has how often each ball is on each card of a series.
type ballCounts [bingo.CardsPerSeries][bingo.Balls + 1]int

// layoutBits has a bit for each numbered square.
type layoutBits uint32

func checkBatch(ctx context.Context, order *storedOrder, batch int, coverage orders.Coverage) *checkedBatch {
	s := &checkedBatch{order: order, firstCard: cardNumber(order.seriesIn(batch).First, 0)}
	if s.err = ctx.Err(); s.err != nil {
		return s
	}
	series, err := order.readBatch(ctx, batch)
	count := len(series) * bingo.CardsPerSeries
	if fault, ok := errors.AsType[*cardFault](err); ok {
		count = fault.card - s.firstCard + 1
	}
	s.err = err
	s.cards, s.layouts, s.lines = make([]setRank, 0, count), make([]layoutBits, 0, count), make([]lineRank, 0, count*bingo.Rows)
	for i := range count {
		place := i % bingo.CardsPerSeries
		if !s.add(&series[i/bingo.CardsPerSeries].Cards[place], place) {
			break
		}
	}
	if s.err == nil && coverage != orders.DataOnly {
		s.sheets, s.paperErr = order.auditSheets(ctx, batch, series)
	}
	return s
}

// add notes the card at a place of its series, if it has three rows of five
// numbers that all differ.
func (s *checkedBatch) add(card *bingo.Card, place int) bool {
	var all ballSet
	var rows [bingo.Rows]ballSet
	var layout layoutBits
	for row := range card {
		var set ballSet
		for _, ball := range &card[row] {
			set = set.with(ball)
			layout = layout<<1 | layoutBits(min(ball, 1))
			s.ballCounts[place][ball]++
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
	s.cards, s.layouts = append(s.cards, all.rank()), append(s.layouts, layout)
	for _, row := range rows {
		s.lines = append(s.lines, lineRank(row.rank()))
	}
	return true
}
