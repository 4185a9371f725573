package bingo

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A Claim is what a player says, as a checker types it.
type Claim struct {
	// Card is the card's number, or its barcode as a scanner types it.
	Card string
	// Called lists the balls called so far, in order.
	Called string
	// Code is the check code printed on the card, or nil if it was not given.
	Code *string
	// Pattern is the name of the prize that is claimed, or the path of its drawing.
	// If it is nil, the card is judged for the game's usual prizes.
	Pattern *string
}

type parsedClaim struct {
	CardID
	calls  bingo.Calls
	prizes []prize.Prize
}

func (c Claim) parse(files fs.FS, variant bingo.Variant) (parsed parsedClaim, err error) {
	if parsed.CardID, err = ParseCardID(c.Card, c.Code); err != nil {
		return parsedClaim{}, err
	}
	if parsed.calls, err = parseCalls(variant, c.Called); err != nil {
		return parsedClaim{}, problem.In("called", err)
	}
	var patterns []string
	if c.Pattern != nil {
		patterns = []string{*c.Pattern}
	}
	parsed.prizes, err = findPrizes(files, variant, patterns)
	return parsed, err
}

// findPrizes returns the prizes that patterns name or, with none, the usual ones.
func findPrizes(files fs.FS, variant bingo.Variant, patterns []string) (prizes []prize.Prize, _ error) {
	for _, pattern := range patterns {
		if pattern == "" {
			// A script's unset variable must not turn a claim for the corners into one for a line.
			return nil, problem.Invalid("pattern", "{pattern} is empty; name a prize or a file, or leave it out")
		}
		p, err := prize.Find(files, variant, pattern)
		if err != nil {
			return nil, problem.In("pattern", err)
		}
		prizes = append(prizes, p)
	}
	if prizes == nil {
		return prize.Stages(variant), nil
	}
	return prizes, nil
}

// Judge answers a claim on a card of a stored order. It reads the one batch that
// holds the card, and from files the pattern, if that is drawn.
func Judge(ctx context.Context, order *orders.Order, files fs.FS, typed Claim) (*Verdict, error) {
	o, err := openLive(order)
	if err != nil {
		return nil, err
	}
	if err := o.checkIDsKept(); err != nil {
		return nil, err
	}
	claim, err := typed.parse(files, o.Variant())
	if err != nil {
		return nil, problem.BadInput(err)
	}
	if err := o.checkHas("card", claim.Number); err != nil {
		return nil, err
	}
	card, err := (&cardReader{order: o}).read(ctx, o.csv.card(claim.Number))
	if err != nil {
		return nil, err
	}
	for _, code := range claim.Codes {
		if code != card.Code {
			return nil, problem.BadInput(fmt.Errorf("%s is not the check code of card %d of order %s; read the card's number and order again, and if they are right, it is not genuine", code, claim.Number, o.order.Name))
		}
	}
	v := newVerdict(o.Variant(), &card, claim.prizes, claim.calls)
	v.Order, v.SerialLabel, v.InBook, v.CodeChecked = o.order.Name, o.serialLabel(), o.Games() > 1, len(claim.Codes) > 0
	if o.csv.hasSeries() {
		v.Series = seriesOf(o.csv.card(card.Number))
	}
	return v, nil
}
