// Package hall makes what a hall needs to play an order's cards: call sheets,
// numbers to draw from a hat, a checking book, and a table for its verifier. The
// papers are in black, for an office printer.
package hall

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// An Order is a run of paper with its cards.
type Order struct {
	sheets.Run
	// Numbers are those printed on the cards.
	Numbers sheets.Range
	// DataOnly says that Tirada printed no paper, so no card bears its serial or colour.
	DataOnly bool
	// Read yields the cards with some of those numbers, in order, and ends after an error.
	Read func(ctx context.Context, numbers sheets.Range) iter.Seq2[Card, error]
}

// A Card is a card as it is printed.
type Card struct {
	bingo.Face
	// Serial is 0 in an order with no paper.
	Number, Serial int
	// Game counts the games of a book from 1.
	Game int
}

// Papers returns the PDFs for the night.
func (o *Order) Papers() []bundle.File {
	return append([]bundle.File{
		bundle.Whole("call-sheet.pdf", o.callSheets),
		bundle.Whole("cut-out-numbers.pdf", o.cutOutNumbers),
	}, o.checkingBook(pagesPerVolume)...)
}

func (o *Order) words() *translation { return translations[o.Language] }

// paper is that of the packing list: Letter for a run that is measured in inches.
func (o *Order) paper() render.Paper {
	if eighth := render.Inch / 8; o.Paper.Width%eighth == 0 && o.Paper.Height%eighth == 0 {
		return render.Letter
	}
	return render.A4
}

func (o *Order) newDocument(title string) (*render.Document, error) {
	return render.NewDocument(render.Setup{Title: joined(title, o.Order), Date: o.Date, Paper: o.paper(), Condition: o.Condition})
}

// colourName returns the name of a game's colour, its inks if it has no name, or ""
// if it was not printed.
func (o *Order) colourName(game int) string {
	if o.DataOnly {
		return ""
	}
	name := o.Colours[game-1].String()
	if translated, ok := o.words().colours[name]; ok {
		return translated
	}
	return name
}

// gameName returns "Game 2, orange", or "" for an order of one game.
func (o *Order) gameName(game int) string {
	if o.Games() == 1 {
		return ""
	}
	name := fmt.Sprint(o.words().game, " ", game)
	if colour := o.colourName(game); colour != "" && !strings.Contains(colour, "/") {
		name += ", " + colour
	}
	return name
}

// padded writes a number with as many digits as the cards give it: those of the
// last of its kind, and at least six.
func padded(number int, all sheets.Range) string {
	return fmt.Sprintf("%0*d", max(6, len(strconv.Itoa(all.Last))), number)
}

func paddedRange(part, all sheets.Range) string {
	return padded(part.First, all) + " – " + padded(part.Last, all)
}

// joined sets phrases side by side, leaving out the empty ones.
func joined(phrases ...string) string {
	return strings.Join(slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" }), "  ·  ")
}

// split cuts a range into parts of a size. The last may be smaller.
func split(whole sheets.Range, size int) (parts []sheets.Range) {
	for first := whole.First; first <= whole.Last; first += size {
		parts = append(parts, sheets.Range{First: first, Last: min(first+size-1, whole.Last)})
	}
	return parts
}
