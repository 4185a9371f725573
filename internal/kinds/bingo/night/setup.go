package night

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Plan is a [Setup] as a user gives it.
type Plan struct {
	Source Source        `json:"source,omitzero" enum:"drawn,typed" doc:"Whether the console draws the balls, as it does by default, or a caller types those of a blower."`
	Sales  []PlannedSale `json:"sales" nullable:"false" doc:"The orders that are in play."`
	Prizes []Prize       `json:"prizes,omitempty" doc:"In turn. By default, those that the game is usually played for."`
}

// A PlannedSale is a [Sale] as a user gives it.
type PlannedSale struct {
	Order jobs.Name `json:"order"`
	Page  int       `json:"page,omitzero" doc:"The page of the books that is played, from 1. Loose paper needs none."`
	Sold  string    `json:"sold" example:"1-250,301-320" doc:"The serials that were sold or, in an order that has none, the card numbers."`
}

// SaleOption names a plan's sale in errors, by its place from 0.
func SaleOption(place int) problem.Option { return problem.Option(fmt.Sprintf("sales[%d]", place)) }

// PrizeOption is like [SaleOption].
func PrizeOption(place int) problem.Option { return problem.Option(fmt.Sprintf("prizes[%d]", place)) }

// CurrentPlan returns the plan of the latest game, which there must be.
func (n *Night) CurrentPlan() Plan {
	game := n.Game()
	plan := Plan{Source: game.Source, Prizes: game.Prizes}
	for _, sale := range game.Sales {
		plan.Sales = append(plan.Sales, PlannedSale{sale.Order, sale.Page, sale.Sold.String()})
	}
	return plan
}

// NextPlan suggests the next game: the latest on the following page of the books, or at
// first all the paper for the usual prizes. Paper that has been marked is not suggested.
func (n *Night) NextPlan() Plan {
	if n.Game() == nil {
		plan := Plan{Source: Drawn, Prizes: usualPrizes(n.Balls)}
		for _, order := range n.Orders {
			plan.Sales = append(plan.Sales, PlannedSale{order.Name, 1, order.ForSale.String()})
		}
		return plan
	}
	plan := n.CurrentPlan()
	for i, sale := range plan.Sales {
		order, _ := n.order(sale.Order) // A game has no others.
		if plan.Sales[i].Page++; sale.Page == order.Pages {
			plan.Sales[i] = PlannedSale{Order: sale.Order, Page: 1}
		}
	}
	return plan
}

func usualPrizes(balls bingo.Variant) (prizes []Prize) {
	for _, stage := range prize.Stages(balls) {
		prizes = append(prizes, Prize{Name: stage.Name})
	}
	return prizes
}

// setUp reads a plan, and counts its cards.
func (l Log) setUp(ctx context.Context, n *Night, plan Plan) (*Setup, error) {
	setup, err := plan.parse(&n.Opening)
	if err != nil {
		return nil, problem.BadInput(err)
	}
	for i, sale := range setup.Sales {
		stock, err := l.stock(ctx, n, sale.Order)
		if err != nil {
			return nil, err
		}
		cards := stock.Count(sale.Page, sale.Sold, MaxCards-setup.Cards)
		if setup.Cards += cards; setup.Cards > MaxCards {
			return nil, problem.BadInput(problem.Invalid(SaleOption(i), "a game has up to %s cards in play; list only what was sold", phrase.Grouped(MaxCards)))
		} else if cards == 0 {
			return nil, problem.BadInput(problem.Invalid(SaleOption(i), "none of these cards is on page %d; choose their page", sale.Page))
		}
	}
	return &setup, nil
}

func (p Plan) parse(opening *Opening) (Setup, error) {
	setup := Setup{Source: cmp.Or(p.Source, Drawn), Prizes: slices.Clone(p.Prizes)}
	if len(setup.Prizes) == 0 {
		setup.Prizes = usualPrizes(opening.Balls)
	}
	for i, planned := range p.Sales {
		sale := Sale{Order: planned.Order, Page: planned.Page}
		if order, _ := opening.order(sale.Order); order.Pages == 1 {
			sale.Page = cmp.Or(sale.Page, 1)
		}
		if err := sale.Sold.UnmarshalText([]byte(planned.Sold)); err != nil {
			return Setup{}, problem.In(SaleOption(i), err)
		}
		setup.Sales = append(setup.Sales, sale)
	}
	game, err := newGame(opening, 0, setup)
	if err != nil {
		return Setup{}, err
	}
	// A prize is stored in one spelling, whatever its alias or its file's comments.
	for i, pattern := range game.patterns {
		if setup.Prizes[i].Name = pattern.Name; setup.Prizes[i].Drawing != "" {
			setup.Prizes[i].Drawing = strings.Join(pattern.Drawings(opening.Balls), "\n")
		}
	}
	return setup, nil
}

func newGame(opening *Opening, number int, setup Setup) (*Game, error) {
	switch {
	case setup.Source != Drawn && setup.Source != Typed:
		return nil, problem.Invalid("source", "balls are either drawn or typed, and not %.20q", setup.Source)
	case len(setup.Sales) == 0:
		return nil, problem.Invalid("sales", "no card is in play; say what was sold")
	case len(setup.Prizes) == 0 || len(setup.Prizes) > MaxPrizes:
		return nil, problem.Invalid("prizes", "a game has from 1 to %d prizes", MaxPrizes)
	}
	for i, sale := range setup.Sales {
		if err := sale.validate(opening, setup.Sales[:i]); err != nil {
			return nil, problem.In(SaleOption(i), err)
		}
	}
	game := &Game{Number: number, Setup: setup, balls: opening.Balls}
	for i, p := range setup.Prizes {
		pattern, err := p.pattern(opening.Balls)
		if err != nil {
			return nil, problem.In(PrizeOption(i), err)
		}
		game.patterns = append(game.patterns, pattern)
	}
	return game, nil
}

func (s Sale) validate(opening *Opening, earlier []Sale) error {
	order, err := opening.order(s.Order)
	switch outside := s.Sold.Without(options.Ranges{order.ForSale}); {
	case err != nil:
		return err
	case slices.ContainsFunc(earlier, func(other Sale) bool { return other.Order == s.Order }):
		return fmt.Errorf("order %s is named twice; name it once", s.Order)
	case s.Page < 1 || s.Page > order.Pages:
		return fmt.Errorf("choose a page of order %s, from 1 to %d", s.Order, order.Pages)
	case len(s.Sold) == 0 || len(s.Sold) > maxRanges:
		return fmt.Errorf("list what was sold in 1 to %d ranges", maxRanges)
	case len(outside) > 0:
		return fmt.Errorf("%v is outside the order, which has %d to %d", outside[0], order.ForSale.First, order.ForSale.Last)
	default:
		return nil
	}
}

func (p Prize) pattern(balls bingo.Variant) (prize.Prize, error) {
	switch err := cmp.Or(checkText(p.Name, MaxLabel), checkText(p.Reward, MaxLabel)); {
	case err != nil:
		return prize.Prize{}, err
	case p.Drawing == "":
		return prize.Named(balls, p.Name)
	case strings.TrimSpace(p.Name) == "":
		return prize.Prize{}, errors.New("the pattern has no name; give it one for the board")
	default:
		return prize.Drawn(balls, p.Name, p.Drawing)
	}
}
