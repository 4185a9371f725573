package paper

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// checkText checks the text that all the pieces of a game share. Games count from 1.
func (a *artwork) checkText(o *Order, words *vocabulary, game int) error {
	if a.game == game {
		return nil
	}
	unit, gameName := words.series, ""
	if o.Games > 1 {
		unit, gameName = words.book, words.game+" "+strconv.Itoa(game)
	}
	for i := range a.cards {
		card := &a.cards[i]
		if want := compact(unit, words.card, words.code); len(card.labels) != captionValues || compact(join(card.labels)) != want {
			return mismatch("a card's caption", join(card.labels), unit+" "+words.card+" "+words.code)
		}
		if err := cmp.Or(card.checkWatermark(o, words), card.checkFoot(o, gameName)); err != nil {
			return err
		}
	}
	outside := compact(join(a.outside))
	for _, want := range []string{gameName, o.Price, o.Title, o.Footer} {
		if !strings.Contains(outside, compact(want)) {
			return fmt.Errorf("%s is missing from around the cards", quoted(want))
		}
	}
	a.game = game
	return nil
}

func (c *cardArtwork) checkWatermark(o *Order, words *vocabulary) error {
	switch text := join(c.watermarks); {
	case o.Proof && !slices.Contains(words.watermarks, text):
		return errors.New("a card is not marked as a proof")
	case !o.Proof && text != "":
		return fmt.Errorf("a card has %s across its squares", quoted(text))
	}
	return nil
}

// checkFoot wants the order's name, and then the game and the price, which follow
// the title if there was room for it.
func (c *cardArtwork) checkFoot(o *Order, gameName string) error {
	first := min(1, len(c.foot))
	if name := join(c.foot[:first]); name != o.Name && (!o.Proof || !isShortFor(name, o.Name)) {
		return mismatch("the order's name", name, o.Name)
	}
	notes := join(c.foot[first:])
	if printed := compact(notes); printed != compact(gameName, o.Price) && printed != compact(o.Title, gameName, o.Price) {
		return mismatch("the note under a card", notes, strings.TrimSpace(o.Title+" "+gameName+" "+o.Price))
	}
	return nil
}
