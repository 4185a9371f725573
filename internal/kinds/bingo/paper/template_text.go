package paper

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// checkText checks the text that all the pieces of a game, or all covers, share.
func (t *template) checkText(o *Order, words *vocabulary, game int) (err error) {
	switch {
	case t.checked && t.game == game:
	case game == cover:
		err = t.checkCover(o, words)
	default:
		err = t.checkGame(o, words, game)
	}
	t.checked, t.game = err == nil, game
	return err
}

func (t *template) checkCover(o *Order, words *vocabulary) error {
	want := words.book
	if o.Proof {
		want = words.watermarks[0] + " " + want
	}
	if printed := join(t.outside); compact(printed) != compact(want) {
		return mismatch("the cover's label", printed, want)
	}
	return nil
}

// hasHeading reports whether a piece must have a heading. Any other may have one.
func (o *Order) hasHeading() bool { return !o.Bold && (o.Front == nil || o.Title != "") }

func (t *template) checkGame(o *Order, words *vocabulary, game int) error {
	var gameName string
	if o.games() > 1 {
		gameName = words.game + " " + strconv.Itoa(game)
	}
	outside := compact(join(t.outside))
	isOutside := func(text string) bool { return strings.Contains(outside, compact(text)) }
	want := notes{start: gameName, title: o.Title, price: o.Price, imprint: words.imprint(o)}
	// Only a bold card can stand in for its piece's heading and footer.
	around := []string{o.Title, o.Footer}
	if o.Bold {
		want.start, want.footer = strings.TrimSpace(words.colour(o.Colours[game-1])+" "+gameName), o.Footer
		want.needsTitle, want.needsFooter, around = !isOutside(o.Title), !isOutside(o.Footer), nil
	}
	for i := range t.cards {
		card := &t.cards[i]
		if err := cmp.Or(card.checkWatermark(o, words), card.checkLetters(o, words), card.checkNotes(o, &want)); err != nil {
			return err
		}
	}
	if o.hasHeading() {
		around = append(around, gameName, o.Price)
	}
	for _, text := range around {
		if !isOutside(text) {
			return fmt.Errorf("%s is missing from around the cards", quoted(text))
		}
	}
	return nil
}

func (c *cardTemplate) checkWatermark(o *Order, words *vocabulary) error {
	switch text := join(c.watermarks); {
	case o.Proof && !slices.Contains(words.watermarks, text):
		return errors.New("a card is not marked as a proof")
	case !o.Proof && text != "":
		return fmt.Errorf("a card has %s across its squares", quoted(text))
	}
	return nil
}

// checkLetters wants each letter of BINGO above its column, and a word in the centre.
func (c *cardTemplate) checkLetters(o *Order, words *vocabulary) error {
	if !o.Game.hasFreeCentre() {
		return nil
	}
	const letters = "BINGO"
	if printed := join(c.heads); printed != letters || len(c.heads) != len(letters) {
		return mismatch("the head of a card", printed, letters)
	}
	for column, head := range c.heads {
		if !c.squares[column].Has(pdfread.Point{X: head.Centre().X, Y: c.squares[column].Centre().Y}) {
			return fmt.Errorf("the letter %s is not above its column", head.Value)
		}
	}
	return compare("the free centre", join(c.free), []byte(words.free))
}

// notes is what a card says, in this order. It may leave out the title and the
// footer unless it needs them.
type notes struct {
	start, title, price, imprint, footer string
	needsTitle, needsFooter              bool
}

// checkNotes wants the order's name on a plain card, and then the notes.
func (c *cardTemplate) checkNotes(o *Order, want *notes) error {
	texts := c.notes
	if !o.Bold {
		first := min(1, len(texts))
		if name := join(texts[:first]); name != o.Name && (!o.Proof || !isShortFor(name, o.Name)) {
			return mismatch("the order's name", name, o.Name)
		}
		texts = texts[first:]
	}
	phrases := func(title, footer string) []string {
		if o.Bold {
			return []string{want.start, title, want.price, want.imprint, footer}
		}
		return []string{title, want.start, want.price, want.imprint}
	}
	for _, title := range optional(want.title, want.needsTitle) {
		for _, footer := range optional(want.footer, want.needsFooter) {
			if compact(join(texts)) == compact(phrases(title, footer)...) {
				return nil
			}
		}
	}
	whole := strings.Join(strings.Fields(strings.Join(phrases(want.title, want.footer), " ")), " ")
	return mismatch("the note under a card", join(texts), whole)
}

func optional(text string, needed bool) []string {
	if needed {
		return []string{text}
	}
	return []string{text, ""}
}
