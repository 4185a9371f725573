package game

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
)

// tickets is 90 balls, one card at a time. Another maker's perm need not come in
// series of six. Its keys are those of strips, so the two can share a registry.
type tickets struct{ strips }

func (tickets) Candidates(Request) (int, func([]byte) []byte, error) {
	return 0, nil, errors.New("cards of 90 balls are made only in series")
}

func (tickets) Parse(item jobs.Item, series []bingo.Face) error {
	if len(item) != bingo.Balls90.Numbers() {
		return fmt.Errorf("a card has %d numbers, not %d", bingo.Balls90.Numbers(), len(item))
	}
	series[0].Squares = bingo.Squares{}
	for i, number := range item {
		// Two numbers of one column leave their row short, which Check refuses.
		series[0].Squares[i/bingo.NumbersPerLine*bingo.Columns+min(int(number)/10, bingo.Columns-1)] = bingo.Ball(number)
	}
	return nil
}

func (tickets) Check(series []bingo.Face) error {
	card := toCard(&series[0].Squares)
	return check.Ticket(&card)
}
