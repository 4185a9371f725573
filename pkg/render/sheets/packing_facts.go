package sheets

import (
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// checkPackingText refuses text that the pieces can print and the packing list
// cannot, which would otherwise fail an order at its very end.
func (p *Printer) checkPackingText() error {
	text, font := firstFont(joined(p.run.Order, p.run.Title), regular(), p.run.Font)
	if err := font.Check(text); err != nil {
		return &SettingError{"title", err}
	}
	text, font = firstFont(p.setAndMaker(), regular(), p.run.Font)
	if _, err := font.Fit(text, labelTextWidth, smallestText, smallestText); err != nil {
		return settingErrorf(p.run.blameInImprint(), "on a carton label, %w", err)
	}
	return nil
}

// hasSeries is false for an imported perm, whose cards may each stand alone.
func (d *packingDrawer) hasSeries() bool {
	return d.run.Variant() == bingo.Balls90 && d.ImportedFrom == ""
}

func (d *packingDrawer) rules() string {
	if !d.hasSeries() {
		return fmt.Sprintf(d.words.balls, d.run.Variant())
	}
	return map[bingo.Rules]string{bingo.Spanish: d.words.rulesSpanish, bingo.UK: d.words.rulesUK}[d.Rules]
}

// cut says how many cards a piece has, and how many games a book. A series says nothing.
func (d *packingDrawer) cut() string {
	if d.run.pieceIsSeries() {
		return ""
	}
	text := fmt.Sprintf(d.words.on, d.run.CardsPerPiece())
	if d.run.makesBooks() {
		text += ", " + fmt.Sprintf(d.words.up, d.run.Games())
	}
	return text
}

// origin says where the cards came from, if they were not drawn for this order.
func (d *packingDrawer) origin() string {
	var sentences []string
	if d.ReissueOf != "" {
		sentences = append(sentences, fmt.Sprintf(d.words.reissue, d.ReissueOf))
	}
	if d.ImportedFrom != "" {
		sentences = append(sentences, fmt.Sprintf(d.words.imported, regular().Printable(d.ImportedFrom)))
	}
	return strings.Join(sentences, " ")
}

func (d *packingDrawer) books() string {
	text := fmt.Sprintf(d.words.booksOf, d.words.count(d.run.Serials), d.run.Games())
	if d.run.HasCover {
		text += " " + d.words.withCover
	}
	return text
}

func (d *packingDrawer) piecesName() string {
	if d.run.pieceIsSeries() {
		return d.words.manySeries
	}
	return d.words.pieces
}

// pieceCount counts the covers too, since a pile is parted into books by its pieces.
func (d *packingDrawer) pieceCount() string {
	count := d.words.count(d.run.Whole().Series.Len())
	if !d.run.HasCover {
		return count
	}
	return fmt.Sprintf(d.words.withCovers, count, d.words.count(d.run.Serials*d.run.leaves()))
}

// sheetsPerGame follows a colour's name.
func (d *packingDrawer) sheetsPerGame() string {
	count := d.words.count(d.run.Whole().Sheets.Len() / d.run.leaves())
	if d.isFirstLook() {
		return "  × " + count
	}
	return separator + d.words.sheets + ": " + count
}

// isFirstLook reports whether the first release could have made this list, which
// then must not change.
func (d *packingDrawer) isFirstLook() bool {
	r := &d.run
	return !r.marksPerforations() && !r.hasAnyArtwork() && r.Font == nil && r.Margin == nil && r.FirstCard == 0 &&
		d.setAndMaker() == "" && d.origin() == ""
}

// unitName is the plural name of what is sold.
func (d *packingDrawer) unitName() string {
	if d.run.makesBooks() {
		return d.words.books
	}
	return d.piecesName()
}

func (d *packingDrawer) perSheet() string {
	if d.run.pieceIsSeries() {
		return fmt.Sprintf(d.words.perSheet, d.run.Paper, d.run.SeriesPerSheet)
	}
	return fmt.Sprintf(d.words.piecesPerSheet, d.run.Paper, d.run.SeriesPerSheet)
}

func (d *packingDrawer) finishing() string {
	sides := d.words.oneSide
	switch {
	case d.run.HasBack && d.run.FlipShortEdge:
		sides = d.words.shortEdge
	case d.run.HasBack:
		sides = d.words.longEdge
	}
	if d.run.HasBack && d.run.imposed() {
		sides += ","
	}
	format := d.words.noCutting
	switch {
	case d.run.CutAndStack && d.run.SeriesPerSheet > 1:
		format = d.words.cutAndStack
	case d.run.imposed():
		format = d.words.cutAcross
	}
	text := fmt.Sprintf(format, sides)
	if d.run.makesBooks() {
		text += " " + fmt.Sprintf(d.words.collated, d.run.leaves())
	}
	return text
}

// perforations gives the distances to which a perforator is set.
func (d *packingDrawer) perforations() string {
	if !d.run.marksPerforations() {
		return ""
	}
	var sentences []string
	add := func(format string, distances []render.Length) {
		var texts []string
		for _, distance := range distances {
			texts = append(texts, strings.TrimSuffix(distance.String(), " mm"))
		}
		if len(texts) > 0 {
			sentences = append(sentences, fmt.Sprintf(format, strings.Join(texts, " / ")+" mm"))
		}
	}
	xs, ys := d.imposition.layout.perforations()
	add(d.words.fromTop, ys)
	add(d.words.fromLeft, xs)
	return strings.Join(sentences, " ")
}

// uniquenessStatement says which uniqueness was enforced, and among which orders.
func (d *packingDrawer) uniquenessStatement() string {
	w := d.words
	unique := fmt.Sprintf(w.uniqueCards, d.run.Variant().Numbers())
	if d.UniqueLines {
		unique = w.uniqueLines
	}
	scope := fmt.Sprintf(w.inOrder, unique)
	if d.Registry != "" {
		scope = fmt.Sprintf(w.inRegistry, unique, d.Registry)
	}
	if !d.hasSeries() {
		return scope + " " + fmt.Sprintf(w.cardDuplicates, w.count(d.Duplicates))
	}
	return scope + " " + w.wholeSeries + " " + fmt.Sprintf(w.duplicates, w.count(d.Duplicates))
}
