package paper

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/jobs"
)

// Packing is what a packing list should say beyond its [Order].
type Packing struct {
	// Rules is "spanish" or "uk", and Paper a name such as "A4".
	Rules, Paper string
	UniqueLines  bool
	Registry     string
	Duplicates   int
	// ReissueOf names an order, and ImportedFrom a file, that the cards came from.
	ReissueOf, ImportedFrom string
}

// CheckPacking compares a packing list with the order: its summary, and the row
// and the carton label of each file.
func (o *Order) CheckPacking(ctx context.Context, pdf []byte, packing Packing) error {
	words, err := o.vocabulary()
	if err != nil {
		return err
	}
	doc, err := pdfread.Open(pdf)
	if err != nil {
		return err
	}
	c := packingChecker{Order: o, Packing: packing, words: words}
	for number := 1; number <= doc.Pages(); number++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := c.checkPage(doc, number); err != nil {
			return fmt.Errorf("page %d: %w", number, err)
		}
	}
	if c.rows != o.files() || c.labels != o.files() {
		return fmt.Errorf("it has %s and %s for %s", phrase.Counted(c.rows, "row"), phrase.Counted(c.labels, "label"), phrase.Counted(o.files(), "file"))
	}
	return doc.CheckRest()
}

type packingChecker struct {
	*Order
	Packing
	words *vocabulary
	// rows and labels count those read so far.
	rows, labels int
}

func (c *packingChecker) checkPage(doc *pdfread.Document, number int) error {
	page, err := doc.Page(number)
	if err != nil {
		return err
	}
	rows, labels, rest := splitPackingPage(page)
	if number == 1 {
		if err := c.checkSummary(readFacts(rest)); err != nil {
			return err
		}
	}
	for _, row := range rows {
		c.rows++
		if err := c.checkRow(row, c.rows); err != nil {
			return err
		}
	}
	for _, label := range labels {
		c.labels++
		if err := c.checkLabel(join(label), c.labels); err != nil {
			return err
		}
	}
	return nil
}

// splitPackingPage tells a label by its frame, and a row of the table by the thin
// line under it. Text that is not black counts as missing.
func splitPackingPage(page *pdfread.Page) (rows, labels [][]pdfread.Text, rest []pdfread.Text) {
	const thinLine, rowHeight = 0.5, 14 // points
	rest = slices.DeleteFunc(page.Texts, func(t pdfread.Text) bool { return t.Colour != pdfread.Black })
	take := func(box pdfread.Rect) (taken []pdfread.Text) {
		rest = slices.DeleteFunc(rest, func(t pdfread.Text) bool {
			inside := box.Has(t.Centre())
			if inside {
				taken = append(taken, t)
			}
			return inside
		})
		return taken
	}
	slices.SortStableFunc(page.Shapes, func(a, b pdfread.Shape) int { return readingOrder(a.Bounds, b.Bounds) })
	for _, shape := range page.Shapes {
		switch box := shape.Bounds; {
		case isFrame(&shape):
			labels = append(labels, take(box))
		case len(labels) == 0 && shape.Paint == pdfread.Stroke && shape.LineWidth < thinLine:
			box.Max.Y += rowHeight
			rows = append(rows, take(box))
		}
	}
	return rows, labels, rest
}

// readFacts returns the text that follows each bold heading, where it first occurs.
func readFacts(texts []pdfread.Text) map[string]string {
	facts := map[string]string{}
	isBold := func(t pdfread.Text) bool { return t.Font.Name == "LiberationSans-Bold" }
	end := len(texts)
	for i, text := range slices.Backward(texts) {
		if isBold(text) {
			facts[text.Value], end = join(texts[i+1:end]), i
		}
	}
	return facts
}

func (c *packingChecker) checkSummary(facts map[string]string) error {
	w, all := c.words, span{0, c.serials()}
	is := func(heading, want string) error {
		if compact(facts[heading]) != compact(want) {
			return mismatch(strconv.Quote(heading), facts[heading], want)
		}
		return nil
	}
	says := func(heading, part string, wanted bool) error {
		switch found := strings.Contains(compact(facts[heading]), compact(part)); {
		case found && !wanted:
			return fmt.Errorf("%q should not say %q", heading, part)
		case !found && wanted:
			return fmt.Errorf("%q should say %q", heading, part)
		}
		return nil
	}
	// names wants a name in quotation marks after some words, or not even those.
	names := func(heading, words, name string) error {
		if name == "" {
			return says(heading, words, false)
		}
		return says(heading, words+name+w.endQuote, true)
	}
	hasSeries := c.Game.Series > 1 && c.ImportedFrom == ""
	return cmp.Or(
		is(w.order, strings.TrimSpace(c.Name+" "+c.Title)),
		is(w.date, c.Date.UTC().Format(time.DateOnly)),
		is(w.set, c.Set),
		is(w.maker, c.Maker),
		says(w.rules, fmt.Sprintf(w.balls, c.Game.Balls), true),
		says(w.rules, w.layouts[cmp.Or(c.Rules, "spanish")], hasSeries),
		says(w.cut, fmt.Sprintf(w.on, c.On), !c.pieceIsSeries()),
		names(w.origin, w.reissue, c.ReissueOf),
		says(w.origin, w.imported, c.ImportedFrom != ""),
		says(w.books, fmt.Sprintf(w.booksOf, c.count(c.serials()), c.games()), c.games() > 1),
		says(w.books, w.withCover, c.Cover != nil),
		is(c.piecesName(), c.pieceCount()),
		is(w.cards, c.count(c.Cards*c.games())),
		is(w.serials, c.serialRange(all)),
		is(w.sheets, c.count(c.sheetsIn(c.files()).last())),
		says(w.paper, c.Paper, true),
		says(w.finishing, w.stackPiles, c.CutAndStack && c.PerSheet > 1),
		says(w.finishing, c.sides(), true),
		says(w.uniqueness, fmt.Sprintf(w.sameNumbers, c.numbersOnCard()), true),
		says(w.uniqueness, w.uniqueLines, c.UniqueLines),
		names(w.uniqueness, w.registry, c.Registry),
		says(w.uniqueness, ": "+c.count(c.Duplicates)+".", true),
	)
}

func (c *packingChecker) piecesName() string {
	if c.pieceIsSeries() {
		return c.words.manySeries
	}
	return c.words.pieces
}

func (c *packingChecker) pieceCount() string {
	count := c.count(c.serials() * c.games())
	if c.Cover == nil {
		return count
	}
	return fmt.Sprintf(c.words.withCovers, count, c.count(c.serials()*c.leaves()))
}

func (c *packingChecker) sides() string {
	switch {
	case c.Back == nil:
		return c.words.oneSide
	case c.FlipShortEdge:
		return c.words.shortEdge
	}
	return c.words.longEdge
}

func (c *packingChecker) numbersOnCard() int {
	switch g := &c.Game; {
	case g.Series > 1:
		return g.Balls / g.Series
	case g.hasFreeCentre():
		return g.Rows*g.Columns - 1
	default:
		return g.Rows * g.Columns
	}
}

func (c *packingChecker) checkRow(cells []pdfread.Text, file int) error {
	slices.SortFunc(cells, func(a, b pdfread.Text) int { return cmp.Compare(a.At.X, b.At.X) })
	var printed []string
	for _, cell := range cells {
		printed = append(printed, cell.Value)
	}
	sold, sheets := c.soldIn(file), c.sheetsIn(file)
	want := []string{
		strconv.Itoa(file), jobs.BatchFile(file, "pdf"), c.serialRange(sold), c.count(sold.count),
		fmt.Sprintf("%d – %d", sheets.before+1, sheets.last()), c.cardRange(sold),
	}
	if !slices.Equal(printed, want) {
		return mismatch(fmt.Sprint("row ", file), strings.Join(printed, " | "), strings.Join(want, " | "))
	}
	return nil
}

// checkLabel wants the carton's number, the order's title and name as far as they
// fit, the set and the maker, and what the file holds. The names of the colours follow.
func (c *packingChecker) checkLabel(text string, file int) error {
	w, sold, unit := c.words, c.soldIn(file), c.piecesName()
	if c.games() > 1 {
		unit = w.books
	}
	carton := strings.Join([]string{w.carton, c.count(file), w.of, c.count(c.files())}, " ")
	phrases := []string{w.imprint(c.Order), w.serials, c.serialRange(sold), unit + ":", c.count(sold.count)}
	if !c.pieceIsSeries() {
		phrases = append(phrases, fmt.Sprintf(w.balls, c.Game.Balls), fmt.Sprintf(w.on, c.On))
		if c.games() > 1 {
			phrases = append(phrases, ",", fmt.Sprintf(w.up, c.games()))
		}
	}
	contents := strings.TrimSpace(strings.Join(append(phrases, w.cards, c.cardRange(sold), jobs.BatchFile(file, "pdf")), " "))
	rest, numbered := strings.CutPrefix(compact(text), compact(carton))
	end := strings.LastIndex(rest, compact(contents))
	if !numbered || end < 0 || !isShortFor(rest[:end], compact(c.Title, c.Name)) {
		return fmt.Errorf("label %d should say %q, the order's name, and %q", file, carton, contents)
	}
	return nil
}

func (c *packingChecker) count(n int) string {
	return strings.ReplaceAll(phrase.Grouped(n), ",", c.words.thousands)
}

func (c *packingChecker) serialRange(sold span) string {
	return fmt.Sprintf("%s – %s", c.appendSerial(nil, sold.before+1), c.appendSerial(nil, sold.last()))
}

func (c *packingChecker) cardRange(sold span) string {
	cards := c.cardsIn(sold)
	return fmt.Sprintf("%s – %s", c.appendCard(nil, cards.before+1), c.appendCard(nil, cards.last()))
}
