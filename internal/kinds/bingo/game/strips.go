package game

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
	"github.com/tirada/tirada/pkg/jobs"
)

// strips is 90 balls, whose cards come in series of six.
type strips struct{ options Options }

func (strips) Variant() bingo.Variant { return bingo.Balls90 }

func (g strips) Sets() uint64 {
	if g.options.Rules == bingo.UK {
		return 6_080_082_602_343_750
	}
	return 686_988_982_968_750
}

func (g strips) Uniqueness() string {
	if g.options.UniqueLines {
		return "lines"
	}
	return "cards"
}

func (g strips) Candidates(r Request) (int, func([]byte) []byte, error) {
	fisher, err := bingo.NewFisher(g.options.Options, r.Seed.Rand(r.Purpose, r.Batch, r.TopUp))
	count := r.size(leastTopUp)
	if g.options.UniqueLines {
		// Few candidates have 18 fresh lines.
		count = r.size(5 * leastTopUp)
	}
	return count, func(item []byte) []byte {
		series := fisher.Next()
		return series.Append(item)
	}, err
}

func (strips) Parse(item jobs.Item, series []bingo.Face) error {
	cards, err := bingo.ParseSeries(item)
	for i := range cards {
		series[i].Squares = cards[i].Squares()
	}
	return err
}

func (g strips) Check(series []bingo.Face) error {
	var cards bingo.Series
	for i := range cards {
		cards[i] = toCard(&series[i].Squares)
	}
	return check.Series(&cards, g.options.Rules)
}

func (g strips) AppendKeys(keys []jobs.Key, series []bingo.Face) []jobs.Key {
	for i := range series {
		card := toCard(&series[i].Squares)
		keys = append(keys, jobs.Key(card.Key()))
		for row := 0; g.options.UniqueLines && row < bingo.Rows; row++ {
			keys = append(keys, jobs.Key(card.LineKey(row)))
		}
	}
	return keys
}

func toCard(squares *bingo.Squares) (card bingo.Card) {
	for row := range card {
		card[row] = [bingo.Columns]bingo.Ball(squares[row*bingo.Columns:])
	}
	return card
}
