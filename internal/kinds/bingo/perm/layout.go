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
			return nil, errNoLayout(sample[0])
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

func errNoLayout(first row) error {
	if first.width() < leastCells {
		return fmt.Errorf("this row of %s is not a card of 90, 75, 80 or 30 balls; %s", phrase.Counted(first.width(), "cell"), expectedRows)
	}
	return fmt.Errorf("the numbers of this row do not fall in the columns of a card of 90, 75, 80 or 30 balls; %s, "+
		"or title each square's column, as r1c1 or B1", expectedRows)
}

// placementByTitles goes by a header that names every square, from r1c1 or B1 on.
func placementByTitles(header []string) (placement, bool) {
	header = withoutLetters(header)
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

var (
	squareTitle = regexp.MustCompile(`^r\dc\d$`)
	letterTitle = regexp.MustCompile(`^[bingo][1-5]$`)
)

// withoutLetters turns a title such as G2 into r2c4, in a header of 75 balls. Other
// headers may number their columns N1, N2 and so on.
func withoutLetters(header []string) []string {
	titles, changed := slices.Clone(header), 0
	for i, title := range header {
		if letterTitle.MatchString(title) {
			titles[i] = fmt.Sprintf("r%cc%d", title[1], strings.IndexByte("bingo", title[0])+1)
			changed++
		}
	}
	if changed < bingo.Balls75.Numbers() {
		return header
	}
	return titles
}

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
		case column == l.id || title == "code":
		case l.id == noColumn && !slices.Contains(otherTitles, title):
			return errors.New(`several columns are not part of the card, and none is plainly its id; give that one the title "card" in a header row, or delete the others`)
		default:
			l.ignored = append(l.ignored, cmp.Or(title, fmt.Sprint("column ", column+1)))
		}
	}
	return nil
}

// readRow fills in a card from a row that holds nothing unexplained.
func (l *layout) readRow(r row, card *bingo.Squares) error {
	r, err := l.withoutIDInCentre(r)
	if err != nil {
		return err
	}
	return cmp.Or(l.read(r, card), l.checkRest(r))
}

// withoutIDInCentre blanks a free centre that repeats the id, as American faces do.
func (l *layout) withoutIDInCentre(r row) (row, error) {
	if !l.variant.HasFreeCentre() || len(l.columns) == l.variant.Numbers() || l.id == noColumn {
		return r, nil
	}
	column := l.columns[len(l.columns)/2]
	centre, isNumber := number(r.cell(column))
	switch id, _ := number(r.cell(l.id)); {
	case r.cell(column) == "" || isNumber && centre == 0:
	case r.cell(column) == r.cell(l.id) || isNumber && centre == id:
		r.cells = slices.Clone(r.cells)
		r.cells[column] = ""
	case isNumber:
		return r, fmt.Errorf("the free centre, cell %d, has %d, which is not the row's id", column+1, centre)
	}
	return r, nil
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
