package bingo

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// An OddsQuery says which cards are in play, and for what.
type OddsQuery struct {
	// Cards and Serials are lists of printed numbers, such as "1-3600". With
	// neither, every card is in play.
	Cards, Serials string
	// Game is the one of a book's games that is played, from 1.
	Game int
	// Patterns are as in a [Claim].
	Patterns []string
	Draws    int
}

// Odds are those of each prize, for one game of an order.
type Odds struct {
	Cards, Draws int
	// Game is 0 unless the order is of books.
	Game   int
	Prizes []prize.Odds
}

var drawsLimit = options.Limit{Option: "draws", Min: 1, Max: 10_000_000}

const (
	maxCardsInPlay = 250_000
	// maxOddsTests is cards times shapes times draws, and takes some minutes.
	maxOddsTests = 200_000_000_000
)

// FindOdds simulates games on the cards in play.
func FindOdds(ctx context.Context, order *orders.Order, files fs.FS, query OddsQuery) (Odds, error) {
	o, err := openLive(order)
	if err != nil {
		return Odds{}, err
	}
	prizes, prizeErr := findPrizes(files, o.Variant(), query.Patterns)
	numbers, err := query.inPlay(o.spec)
	if err := cmp.Or(prizeErr, err, query.checkDraws(len(numbers), prizes)); err != nil {
		return Odds{}, problem.BadInput(err)
	}
	cards, reader := make([]prize.Cells, len(numbers)), cardReader{order: o}
	for i, number := range numbers {
		card, err := reader.read(ctx, number)
		if err != nil {
			return Odds{}, err
		}
		cards[i] = prize.CellsOf(o.Variant(), &card.Squares)
	}
	odds := Odds{Cards: len(cards), Draws: query.Draws, Prizes: make([]prize.Odds, len(prizes))}
	if o.Games() > 1 {
		odds.Game = query.Game
	}
	for i, p := range prizes {
		if odds.Prizes[i], err = p.Odds(ctx, o.Variant(), cards, query.Draws); err != nil {
			return Odds{}, err
		}
	}
	return odds, nil
}

func (q OddsQuery) checkDraws(cards int, prizes []prize.Prize) error {
	tests := 0
	for _, p := range prizes {
		tests += cards * p.Shapes()
	}
	if err := drawsLimit.Check(q.Draws); err != nil || tests*q.Draws <= maxOddsTests {
		return err
	}
	return problem.Invalid("draws", "%d would take too long on %s; use up to %d", q.Draws, phrase.CountedGrouped(cards, "card"), maxOddsTests/tests)
}

// inPlay returns the chosen cards of the chosen game, in order and each once,
// counted from 1 through the order.
func (q OddsQuery) inPlay(s *spec) ([]int, error) {
	if q.Game < 1 || q.Game > s.Games() {
		return nil, problem.Invalid("game", "order %s has no game %d; it has %s", s.order.Name, q.Game, phrase.Counted(s.Games(), "game"))
	}
	ranges, err := q.ranges(s)
	if err != nil {
		return nil, err
	}
	chosen := map[int]bool{}
	for _, r := range ranges {
		for card := range q.candidates(s, r).All() {
			if serial, game := s.run.SerialOfCard(card); game == q.Game && (q.Serials == "" || r.Has(serial)) {
				chosen[card] = true
			}
			if len(chosen) > maxCardsInPlay {
				return nil, problem.Errorf("odds are for up to %s cards; say which are in play with {cards} or {serials}", phrase.Grouped(maxCardsInPlay))
			}
		}
	}
	if len(chosen) == 0 {
		return nil, problem.Invalid("cards", "none of these is in game %d; choose their game with {game}", q.Game)
	}
	return slices.Sorted(maps.Keys(chosen)), nil
}

// ranges returns the printed serials or card numbers that were asked for.
func (q OddsQuery) ranges(s *spec) ([]options.Range, error) {
	switch all := s.numbers(); {
	case q.Cards != "" && q.Serials != "":
		return nil, problem.Errorf("say which cards are in play with either {cards} or {serials}")
	case q.Serials != "" && s.DataOnly:
		return nil, problem.Invalid("serials", "order %s was placed with {data-only}, and has no serials; say which cards are in play with {cards}", s.order.Name)
	case q.Serials != "":
		return parseRangesWithin("serials", q.Serials, s.run.Whole().Serials)
	case q.Cards != "" && s.renumbered():
		return nil, s.checkIDsKept()
	case q.Cards != "":
		return parseRangesWithin("cards", q.Cards, all)
	default:
		return []options.Range{options.Range(all)}, nil
	}
}

// candidates returns the cards of a range or, if it is of serials, of their files.
func (q OddsQuery) candidates(s *spec, r options.Range) sheets.Range {
	if q.Serials == "" {
		return sheets.Range{First: s.csv.card(r.First), Last: s.csv.card(r.Last)}
	}
	return s.cardsInBatchesOf(r)
}
