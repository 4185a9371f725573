package perm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// A layout says what each column of a file holds.
type layout struct {
	placement
	id       int
	hasCodes bool
	ignored  []string
	// known is true for each column that may have text.
	known []bool
}

const noColumn = -1

const expectedRows = "give a row for each card: perhaps an id, then its numbers row by row or all its squares, with commas between them"

// mostColumnsBefore bounds the search for a card's first cell.
const mostColumnsBefore = 20

func findLayout(header []string, sample []row) (*layout, error) {
	best, ok := placementByTitles(header)
	if !ok {
		if best, ok = placementByNumbers(sample); !ok {
			return nil, fmt.Errorf("this row of %s is not a card of 90, 75, 80 or 30 balls; %s", phrase.Counted(sample[0].width(), "cell"), expectedRows)
		}
	}
	l := &layout{placement: best, id: noColumn, known: make([]bool, max(len(header), slices.Max(best.columns)+1))}
	for _, column := range best.columns {
		l.known[column] = true
	}
	var others []int
	for column, isSquare := range l.known {
		hasTitle := column < len(header) && header[column] != ""
		if !isSquare && (hasTitle || column < best.columns[0]) && slices.ContainsFunc(sample, func(r row) bool { return r.cell(column) != "" }) {
			others = append(others, column)
		}
		l.known[column] = isSquare || hasTitle || slices.Contains(others, column)
	}
	return l, l.nameOthers(others, row{cells: header})
}

// placementByTitles goes by a header that names every square, from r1c1 on.
func placementByTitles(header []string) (placement, bool) {
	for _, f := range forms {
		p := placement{form: f}
		for _, square := range f.squares {
			p.columns = append(p.columns, slices.Index(header, fmt.Sprintf("r%dc%d", square/f.variant.Columns()+1, square%f.variant.Columns()+1)))
		}
		named := 0
		for _, title := range header {
			if squareTitle.MatchString(title) {
				named++
			}
		}
		if !f.noBlanks && named == len(p.columns) && !slices.Contains(p.columns, noColumn) {
			return p, true
		}
	}
	return placement{}, false
}

var squareTitle = regexp.MustCompile(`^r\dc\d$`)

// placementByNumbers returns the one under which the most numbers lie in their
// columns, provided that most of a card's do.
func placementByNumbers(sample []row) (best placement, ok bool) {
	bestFit, bestValid := 0, 0
	for _, f := range forms {
		for start := range min(mostColumnsBefore, len(sample[0].cells)) + 1 {
			p, fit, valid := placement{form: f}, 0, 0
			for i := range f.squares {
				p.columns = append(p.columns, start+i)
			}
			for _, r := range sample {
				fit += p.fit(r)
			}
			if 3*fit < 2*len(sample)*f.variant.Numbers() {
				continue
			}
			for _, r := range sample {
				if p.read(r, new(bingo.Squares)) == nil {
					valid++
				}
			}
			if cmp.Or(cmp.Compare(fit, bestFit), cmp.Compare(valid, bestValid)) > 0 {
				best, bestFit, bestValid = p, fit, valid
			}
		}
	}
	return best, bestFit > 0
}

var (
	// idTitles are in order of preference: a file may number its strips or books too.
	idTitles = strings.Fields("card cardid cardno cardnumber face faceid faceno facenumber ticket ticketid ticketno ticketnumber " +
		"carton cartón cartella id number no nº num numero número #")
	// otherTitles are those of Tirada's own files, which say where a card was printed.
	otherTitles = strings.Fields("series serial game colour color code")
)

// nameOthers picks the id among the columns that hold no square. It takes no chance,
// since a hall's terminals know a card by its id.
func (l *layout) nameOthers(others []int, titles row) error {
	for _, title := range idTitles {
		if i := slices.IndexFunc(others, func(column int) bool { return titles.cell(column) == title }); i >= 0 {
			l.id = others[i]
			break
		}
	}
	if len(others) == 1 && !slices.Contains([]string{"game", "colour", "color", "code"}, titles.cell(others[0])) {
		l.id = others[0]
	}
	for _, column := range others {
		title := titles.cell(column)
		l.hasCodes = l.hasCodes || title == "code"
		switch {
		case column == l.id || slices.Contains(otherTitles, title):
		case l.id == noColumn:
			return errors.New(`several columns are not part of the card, and none is plainly its id; give that one the title "card" in a header row, or delete the others`)
		default:
			l.ignored = append(l.ignored, cmp.Or(title, fmt.Sprint("column ", column+1)))
		}
	}
	return nil
}

// checkRest refuses a row with more cells than the file's cards have.
func (l *layout) checkRest(r row) error {
	for column := range r.cells {
		if (column >= len(l.known) || !l.known[column]) && r.cell(column) != "" {
			return fmt.Errorf("%.20q in cell %d is outside the card, in a column with no title", r.cell(column), column+1)
		}
	}
	return nil
}
