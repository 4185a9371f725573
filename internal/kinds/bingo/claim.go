package bingo

import (
	"context"
	"fmt"
	"io/fs"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo/prize"
	"github.com/tirada/tirada/internal/kinds/options"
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
	card int
	// codes has the code that was typed and the one that was scanned, if any.
	codes  []bingo.Code
	calls  bingo.Calls
	prizes []prize.Prize
}

// barcode matches "000041-TPWHND". A scanner types the key of a US keyboard's "-",
// which is "'" on a Spanish layout, "ß" on a German one, and on others a dead key
// that gives nothing. Some scanners first type "]C0", the name of Code 128.
var barcode = regexp.MustCompile(`^\s*(?:[^0-9A-Za-z]C0)?(\d+)[^0-9A-Za-z]?([A-Za-z]+)\s*$`)

func (c Claim) parse(files fs.FS, variant bingo.Variant) (parsed parsedClaim, err error) {
	number, scanned := c.Card, ""
	if parts := barcode.FindStringSubmatch(c.Card); parts != nil {
		// A German keyboard also has Y where Z should be. No code has a Y.
		number, scanned = parts[1], strings.ReplaceAll(strings.ToUpper(parts[2]), "Y", "Z")
	}
	if parsed.card, err = options.ParseNumber(number); err != nil || parsed.card < 0 {
		return parsedClaim{}, problem.Invalid("card", "%.24q is not a card number; give it as printed, such as 000041", c.Card)
	}
	addCode := func(option problem.Option, text string) error {
		code, err := bingo.ParseCode(text)
		if err != nil {
			return problem.In(option, err)
		}
		parsed.codes = append(parsed.codes, code)
		return nil
	}
	if scanned != "" {
		err = addCode("card", scanned)
	}
	if err == nil && c.Code != nil {
		err = addCode("code", *c.Code)
	}
	if err != nil {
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
	if err := o.checkHas("card", claim.card); err != nil {
		return nil, err
	}
	card, err := (&cardReader{order: o}).read(ctx, o.csv.card(claim.card))
	if err != nil {
		return nil, err
	}
	for _, code := range claim.codes {
		if code != card.Code {
			return nil, problem.BadInput(fmt.Errorf("%s is not the check code of card %d of order %s; read the card's number and order again, and if they are right, it is not genuine", code, claim.card, o.order.Name))
		}
	}
	v := newVerdict(o.Variant(), &card, claim.prizes, claim.calls)
	v.Order, v.SerialLabel, v.InBook, v.CodeChecked = o.order.Name, o.serialLabel(), o.Games() > 1, len(claim.codes) > 0
	if o.csv.hasSeries() {
		v.Series = seriesOf(o.csv.card(card.Number))
	}
	return v, nil
}
