package bingo

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/bingo/perm"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// cardsInput holds the cards of a perm or a reissue: all the order's items, end to end.
const cardsInput = orders.ItemsInput

// maxSupplied keeps that input, which every worker gets, under 30 MB.
const maxSupplied = perm.MaxCards

// Supplied implements [orders.Supplier]. A proof shows no live cards.
func (p *parameters) Supplied() bool { return (p.Perm != nil || p.Reissue != nil) && !p.Proof }

// alreadyHeld reports whether the order's registry has its cards from the order that
// it reissues.
func (s *spec) alreadyHeld() bool {
	return s.Reissue != nil && s.order.Registry != "" && s.order.Registry == s.Reissue.Registry
}

func (s *spec) itemSize() int { return s.perSeries() * s.Variant().Numbers() }

// suppliedCards returns the input of that name. A producer plans a reissue without it.
func (s *spec) suppliedCards(inputs jobs.Inputs) ([]byte, error) {
	cards, have := inputs[cardsInput]
	switch {
	case !s.Supplied():
		return nil, nil
	case s.cardCount() > maxSupplied:
		return nil, problem.Invalid("cards-from", "it has %s cards, and one order takes up to %s from another; export them, and take them in parts from CSV files",
			phrase.Grouped(s.cardCount()), phrase.Grouped(maxSupplied))
	case (have || s.Reissue == nil) && len(cards) != s.cardCount()*s.Variant().Numbers():
		return nil, problem.Invalid("cards-from", "the order has %d cards, and %d bytes came with it", s.cardCount(), len(cards))
	}
	return cards, nil
}

func (p *plan) suppliedItems(batch int) ([]jobs.Item, error) {
	series := p.seriesIn(batch)
	if batch < 1 || series.Len() < 1 || len(p.supplied) == 0 {
		return nil, jobs.Final(fmt.Errorf("no cards came with the order for batch %d", batch))
	}
	return slices.Collect(slices.Chunk(jobs.Item(p.supplied[(series.First-1)*p.itemSize():series.Last*p.itemSize()]), p.itemSize())), nil
}

// checkSupplied returns an error unless the candidates are the very cards that came
// with the order.
func (p *plan) checkSupplied(batch int, candidates []jobs.Item) error {
	want, err := p.suppliedItems(batch)
	if err == nil && !slices.EqualFunc(want, candidates, func(a, b jobs.Item) bool { return bytes.Equal(a, b) }) {
		return errors.New("the candidates are not the cards that came with the order")
	}
	return err
}

// cardOfKey returns the card, counted from 1, that a key of an item stands for, and
// its row from 1 if the key is that of a line.
func (s *spec) cardOfKey(item, key int) (card, row int) {
	perCard := 1
	if s.Unique == uniqueLines {
		perCard += bingo.Rows
	}
	return (item-1)*s.perSeries() + key/perCard + 1, key % perCard
}

// DescribeClash implements [orders.Supplier].
func (p *plan) DescribeClash(item, key int, holder jobs.Order) error {
	card, row := p.cardOfKey(item, key)
	what := fmt.Sprintf("card %d of %s", p.csv.printed(card), p.sourceName())
	if p.Continues && !p.keepsCardNumbers() || p.renumbered() {
		what = fmt.Sprintf("the card in place %d of %s", card, p.sourceName())
	}
	what += fmt.Sprintf(", with the numbers %d,", p.supplied[(card-1)*p.Variant().Numbers():][:p.Variant().Numbers()])
	if row > 0 {
		what = fmt.Sprintf("row %d of %s", row, what)
	}
	again := "use {cards-from} %[3]s"
	if held, err := readSpec(holder); err != nil || held.renumbered() {
		// That order cannot be reissued.
		again = "leave {registry} out"
	}
	return problem.Invalid("cards-from", "%s is already in registry %s, from order %s; to print that order's cards again "+again+
		", and otherwise take the card out of play or use another {registry}", what, p.order.Registry, holder.Name)
}

func (p *parameters) sourceName() string {
	if p.Reissue != nil {
		return "order " + string(p.Reissue.Order)
	}
	return p.importedFrom()
}

// A repeat is two cards, counted from 1, that share what must be unique.
type repeat struct {
	card, earlier int
	// what is such as "row 2 repeats a line".
	what string
}

// firstRepeatIn returns nil if all the supplied cards, which are valid, may be admitted.
func (s *spec) firstRepeatIn(cards []byte) (*repeat, error) {
	owners := make(map[jobs.Key]int32, s.cardCount())
	series, item := make([]bingo.Face, s.perSeries()), 0
	var keys []jobs.Key
	for numbers := range slices.Chunk(cards, s.itemSize()) {
		if err := s.game.Parse(numbers, series); err != nil {
			return nil, err
		}
		item, keys = item+1, s.game.AppendKeys(keys[:0], series)
		for i, key := range keys {
			card, row := s.cardOfKey(item, i)
			if earlier, seen := owners[key]; seen && row > 0 {
				return &repeat{card, int(earlier), fmt.Sprintf("row %d repeats a line", row)}, nil
			} else if seen {
				return &repeat{card, int(earlier), fmt.Sprintf("the card repeats the %d numbers", s.Variant().Numbers())}, nil
			}
			owners[key] = int32(card)
		}
	}
	return nil, nil
}

// takeCount sets the order's size to that of supplied cards. A size that the user gave
// must be the same.
func (p *parameters) takeCount(total int, source string) error {
	games, asked := p.Games(), p.cardsPerGame()
	option := problem.Option("cards")
	if p.Series != 0 {
		option = "series"
	}
	switch {
	case total%(games*p.perSeries()) != 0:
		return problem.Invalid("games", "the %s %s of %s cannot be shared equally among %d games; choose a number of games that divides them",
			phrase.Grouped(total/p.perSeries()), p.unit(total), source, games)
	case asked != 0 && asked*games != total:
		return problem.Invalid(option, "%s has %s cards, and this order asks for %s in all; leave the count out", source, phrase.Grouped(total), phrase.Grouped(asked*games))
	case p.perSeries() > 1:
		p.Series, p.Cards = total/games/p.perSeries(), 0
	default:
		p.Series, p.Cards = 0, total/games
	}
	return nil
}
