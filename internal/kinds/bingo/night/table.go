package night

import (
	"context"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/paging"
)

// A Table holds the cards in play of one game, in about 50 bytes each. It never changes.
type Table struct {
	// nightID and sales say what it was read for.
	nightID string
	sales   []Sale

	cells prize.Cards
	cards []tableCard
}

// A tableCard is a [Card] with no pointer for the garbage collector to follow.
type tableCard struct {
	number, serial int
	sale           uint8
}

// ReadTable reads the cards of a night's latest game.
func (l Log) ReadTable(ctx context.Context, n *Night) (*Table, error) {
	game := n.Game()
	t := &Table{nightID: n.firstID, sales: game.Sales, cards: make([]tableCard, 0, min(max(game.Cards, 0), MaxCards))}
	for i, sale := range game.Sales {
		stock, err := l.stock(ctx, n, sale.Order)
		if err != nil {
			return nil, err
		}
		for card, err := range stock.Sold(ctx, sale.Page, sale.Sold) {
			if err != nil {
				return nil, err
			} else if t.Len() == cap(t.cards) {
				return nil, l.damaged(n.Name, "game %d has more cards than its entry says", game.Number)
			}
			t.cells.Add(prize.CellsOf(n.Balls, &card.Squares))
			t.cards = append(t.cards, tableCard{card.Number, card.Serial, uint8(i)})
		}
	}
	return t, nil
}

// Len returns how many cards the table has.
func (t *Table) Len() int { return len(t.cards) }

// Serves reports whether the table has the cards of a night's latest game.
func (t *Table) Serves(n *Night) bool {
	return t.nightID == n.firstID && slices.EqualFunc(t.sales, n.Game().Sales, func(a, b Sale) bool {
		return a.Order == b.Order && a.Page == b.Page && slices.Equal(a.Sold, b.Sold)
	})
}

// A Standing is how the cards in play stand towards the present prize. It is for the
// caller alone: players must find their own wins.
type Standing struct {
	// OneAway counts the cards that one more ball could make winners.
	OneAway int
	// InTime and Late count the cards that have the prize.
	InTime, Late int

	table *Table
	game  *Game
	// winners has their places in the table, the late ones last.
	winners []int
}

// Standing returns how a night that the table serves stands.
func (t *Table) Standing(n *Night) *Standing {
	game := n.Game()
	all := game.Pattern(game.Stage()).Standing(&t.cells, game.Calls)
	s := &Standing{OneAway: all.OneAway, table: t, game: game, winners: slices.Concat(all.Now, all.Before)}
	if game.isLate(len(game.Calls) - 1) {
		s.Late = len(all.Before)
	}
	s.InTime = len(s.winners) - s.Late
	return s
}

// A Winner is a card in play that has the present prize, claimed or not.
type Winner struct {
	Card
	WonOn int  `json:"won_on" doc:"The call that completed the prize."`
	Late  bool `json:"late" doc:"It could have claimed before the last ball."`
}

// Pages returns how many pages of a size the winners fill, which is at least one.
func (s *Standing) Pages(size int) int { return paging.Count(len(s.winners), size) }

// Winners returns a page of them, from 1. The late ones come last.
func (s *Standing) Winners(page, size int) []Winner {
	places := paging.Cut(s.winners, page, size)
	winners := make([]Winner, len(places))
	for i, place := range places {
		card := s.table.cards[place]
		wonOn := s.game.Pattern(s.game.Stage()).Progress(s.table.cells.At(place), s.game.Calls).Call
		winners[i] = Winner{Card{s.table.sales[card.sale].Order, card.number, card.serial}, wonOn, s.game.isLate(wonOn)}
	}
	return winners
}
