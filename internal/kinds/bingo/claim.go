package bingo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// claimCommand is "puzzle claim".
type claimCommand struct {
	OrderDir string  `arg:"" help:"The order's folder, OUT/ORDER."`
	Card     string  `required:"" placeholder:"N" help:"The card's number, or its barcode as a scanner types it."`
	Called   string  `required:"" placeholder:"4,17,…" help:"The balls called so far, in order."`
	Code     *string `placeholder:"CODE" help:"The check code printed on the card, to prove that it is genuine."`
	JSON     bool    `name:"json" help:"Print the verdict as JSON."`
}

func (*claimCommand) Help() string {
	return `Draws the card and says whether it has a line, two lines, a full house or nothing, on which ball, and whether that was the last one called. It exits with 0 for any verdict, and with 2 for a wrong code or an impossible ball.

Example:

	puzzle claim out/friday --card 41 --code TPWHND --called 54,3,16,87,25,61,30,76`
}

// A claim is what a player says.
type claim struct {
	card int
	// codes has the code that was typed and the one that was scanned, if any.
	codes []bingo.Code
	calls bingo.Calls
}

func (c *claimCommand) Run(ctx context.Context, console cli.Console, open orders.Opener) error {
	claim, err := c.parse()
	if err != nil {
		return problem.BadInput(err)
	}
	order, err := openLive(ctx, open, c.OrderDir)
	if err != nil {
		return err
	}
	v, err := order.judge(ctx, claim)
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(console.Out).Encode(v)
	}
	_, err = io.WriteString(console.Out, v.String())
	return err
}

func (c *claimCommand) parse() (parsed claim, err error) {
	number, scanned, isBarcode := strings.Cut(c.Card, "-")
	if parsed.card, err = parseNumber(number); err != nil {
		return claim{}, fmt.Errorf("--card: %.24q is not a card number; give it as printed, such as 000041", c.Card)
	}
	addCode := func(flag, text string) error {
		code, err := bingo.ParseCode(text)
		if err != nil {
			return fmt.Errorf("%s: %w", flag, err)
		}
		parsed.codes = append(parsed.codes, code)
		return nil
	}
	if isBarcode {
		err = addCode("--card", scanned)
	}
	if err == nil && c.Code != nil {
		err = addCode("--code", *c.Code)
	}
	if err != nil {
		return claim{}, err
	}
	if parsed.calls, err = parseCalls(c.Called); err != nil {
		return claim{}, fmt.Errorf("--called: %w", err)
	}
	return parsed, nil
}

func parseCalls(text string) (bingo.Calls, error) {
	var numbers []int
	for i, call := range splitList(text) {
		number, err := parseNumber(call)
		if err != nil {
			return nil, fmt.Errorf("call %d: %w", i+1, err)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) == 0 {
		return nil, errors.New("it has no balls; list them in order, such as 4,17,52")
	}
	return bingo.NewCalls(numbers)
}

// judge reads the one batch that holds the card.
func (o *storedOrder) judge(ctx context.Context, claim claim) (*verdict, error) {
	if cards := o.count() * bingo.CardsPerSeries; claim.card < 1 || claim.card > cards {
		return nil, problem.BadInput(fmt.Errorf("--card: order %s has no card %d; its cards are 1 to %d", o.order.Name, claim.card, cards))
	}
	number := seriesOf(claim.card)
	batch, err := o.readBatch(ctx, o.batchOf(number))
	if err != nil {
		return nil, err
	}
	series, place := &batch[number-o.seriesIn(o.batchOf(number)).First], claim.card-cardNumber(number, 0)
	for _, code := range claim.codes {
		if code != series.Codes[place] {
			return nil, problem.BadInput(fmt.Errorf("%s is not the check code of card %d of order %s; read the card's number and order again, and if they are right, it is not genuine", code, claim.card, o.order.Name))
		}
	}
	v := newVerdict(&series.Cards[place], claim)
	v.Order, v.Series, v.books = o.order.Name, number, o.Games() > 1
	v.Serial, v.Game = o.run.SerialOf(number)
	return v, nil
}
