// Package game puts the variants of bingo behind one interface, so that plans,
// data files and audits are written once for all of them.
package game

import (
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Game makes and checks the cards of one variant, a series at a time. A series
// is [bingo.Variant.CardsPerSeries] cards, and so outside 90 balls a single card,
// as it is for loose cards.
// As a [jobs.Item] it is its numbers, a byte each, card by card in reading order.
//
// A Game is safe for concurrent use.
type Game interface {
	Variant() bingo.Variant

	// Sets returns how many different sets of numbers a card can hold.
	Sets() uint64

	// Uniqueness names the game and what its keys stand for. A registry holds one.
	Uniqueness() string

	// Candidates returns how many series to make for a request, and a function
	// that appends the next one.
	Candidates(Request) (count int, appendNext func(item []byte) []byte, err error)

	// Parse fills in the squares of a series. It does not check the rules.
	Parse(item jobs.Item, series []bingo.Face) error

	// Check asks the independent checker. An error is a [*check.Fault].
	Check(series []bingo.Face) error

	// AppendKeys appends what must not repeat of a valid series.
	AppendKeys(keys []jobs.Key, series []bingo.Face) []jobs.Key
}

// A Request asks for the candidates of one job.
type Request struct {
	Seed    engine.Seed
	Purpose string
	jobs.Place
	// Count is the number of series in this batch, and Full in a whole one.
	Count, Full int
}

// leastTopUp keeps a small batch in a crowded registry from looking hopeless.
const leastTopUp = 1000

// size returns the usual number of candidates.
func (r Request) size(leastTopUp int) int {
	if r.TopUp > 0 {
		return max(r.Full, leastTopUp)
	}
	return r.Count
}

// Options choose a game. All but the variant belong to 90 balls.
type Options struct {
	Variant bingo.Variant
	bingo.Options
	UniqueLines bool
	// Loose takes cards one by one, and can make none.
	Loose bool
}

// New returns the game for valid options.
func New(options Options) Game {
	if options.Loose {
		return tickets{strips{options}}
	}
	if options.Variant == bingo.Balls90 {
		return strips{options}
	}
	return columns{options.Variant, bingo.NewColumnGrid(options.Variant)}
}
