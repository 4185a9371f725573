package hall

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// pagesPerVolume is a hundred sheets on both sides, which one binder holds.
const pagesPerVolume = 200

// A bookLayout is the cards across and down a page of the checking book.
type bookLayout struct{ across, down int }

func (l bookLayout) cardsPerPage() int { return l.across * l.down }

// bookLayouts keep the numbers at [ballSize] on A4 and on Letter. A column of 90
// balls is two whole series.
var bookLayouts = map[bingo.Variant]bookLayout{
	bingo.Balls90: {4, 12},
	bingo.Balls75: {6, 8},
	bingo.Balls80: {6, 8},
	bingo.Balls30: {6, 10},
}

// A volume is one file of the checking book.
type volume struct {
	number, of int
	cards      sheets.Range
}

// checkingBook returns the volumes of a book that shows every card by its number.
// If there are several, each is named for its cards.
func (o *Order) checkingBook(pagesPerVolume int) []bundle.File {
	parts := split(o.Numbers, pagesPerVolume*bookLayouts[o.Variant()].cardsPerPage())
	files := make([]bundle.File, len(parts))
	for i, cards := range parts {
		name := "checking-book.pdf"
		if len(parts) > 1 {
			name = fmt.Sprintf("checking-book-%s-%s.pdf", padded(cards.First, o.Numbers), padded(cards.Last, o.Numbers))
		}
		files[i] = bundle.Whole(name, func(ctx context.Context) ([]byte, error) { return o.printVolume(ctx, volume{i + 1, len(parts), cards}) })
	}
	return files
}

func (o *Order) printVolume(ctx context.Context, v volume) ([]byte, error) {
	w, layout := o.words(), bookLayouts[o.Variant()]
	volumeName := ""
	if v.of > 1 {
		volumeName = fmt.Sprintf(w.volumeOf, v.number, v.of)
	}
	doc, err := o.newDocument(joined(w.checkingBook, volumeName))
	if err != nil {
		return nil, err
	}
	cards := make([]Card, 0, v.cards.Len())
	for card, err := range o.Read(ctx, v.cards) {
		if err != nil {
			return nil, err
		}
		cards = append(cards, card)
	}
	drawer, pages := newCardDrawer(o, doc), split(v.cards, layout.cardsPerPage())
	for page, numbers := range pages {
		doc.Page(func(c *render.Canvas) {
			o.drawFrame(c, frame{
				name: w.checkingBook, head: paddedRange(numbers, o.Numbers), detail: volumeName,
				advice: w.howToCheck, folio: fmt.Sprintf(w.pageOf, page+1, len(pages)),
			})
			drawer.drawPage(c, cards[numbers.First-v.cards.First:][:numbers.Len()])
		})
	}
	return doc.Finish()
}
