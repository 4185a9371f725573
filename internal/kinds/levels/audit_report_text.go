package levels

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/phrase"
)

// The sizes of type, in points, by which the parts of a report are told apart.
const (
	reportHeadingSize = 12
	reportBodySize    = 9
)

// A reportText is a text of a report, with its page.
type reportText struct {
	pdfread.Text
	page    int
	drawing *pdfread.Drawing
}

// A reportSection is a heading and the texts under it, which may run over pages.
type reportSection struct {
	heading reportText
	texts   []reportText
	// next is the heading of the following section, if there is one.
	next reportText
}

// A reportFigure is a bold text, and all that is drawn after it on its page, up to
// the next.
type reportFigure struct {
	texts      []reportText
	shapes     []pdfread.Shape
	placements []pdfread.Placement
}

// A reportRow is the cells of a table's row. The last may take several lines.
type reportRow []reportText

// readReport checks the foot of each page, and returns the rest. The first
// section is headed by the report's title.
func readReport(ctx context.Context, pdf []byte, title string) (sections []*reportSection, _ error) {
	doc, err := pdfread.Open(pdf)
	if err != nil {
		return nil, err
	}
	for number := 1; number <= doc.Pages(); number++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		var page pdfread.Page
		if err := doc.ReadPage(number, &page); err != nil {
			return nil, fmt.Errorf("page %d: %w", number, err)
		}
		foot := len(page.Texts) - 2
		if foot < 1 {
			return nil, fmt.Errorf("page %d: it is blank", number)
		}
		row := reportRow{{Text: page.Texts[foot], page: number}, {Text: page.Texts[foot+1], page: number}}
		if err := row.check([]string{title, fmt.Sprintf("Page %d of %d", number, doc.Pages())}); err != nil {
			return nil, err
		}
		for _, text := range page.Texts[:foot] {
			if t := (reportText{text, number, &page.Drawing}); len(sections) == 0 || t.hasSize(reportHeadingSize) && t.Colour == pdfread.Black {
				sections = append(sections, &reportSection{heading: t})
			} else if last := sections[len(sections)-1]; !t.isBold() || !isNumber(t.Value) || len(sections) == 1 {
				last.texts = append(last.texts, t) // The bold numbers on tiles are left out.
			}
		}
	}
	for i, section := range sections[1:] {
		sections[i].next = section.heading
	}
	return sections, doc.CheckRest()
}

func isNumber(text string) bool { return strings.Trim(text, "-0123456789") == "" }

func (t reportText) hasSize(points float64) bool { return math.Abs(t.Size-points) < 0.01 }

func (t reportText) isBold() bool { return strings.Contains(t.Font.Name, "Bold") }

// anyText, at the end of what is wanted, stands for whatever follows. No data
// has it, since it is not UTF-8.
const anyText = "\xff"

// check allows for what a report does to fit any text: it breaks lines, prints a
// question mark for what its font lacks, and cuts a long text short with dots.
func (t reportText) check(want string) error {
	start, endsAnyhow := strings.CutSuffix(want, anyText)
	printed, wanted := lettersOf(t.Value), lettersOf(start)
	same := 0
	for same < min(len(printed), len(wanted)) && (printed[same] == wanted[same] || printed[same] == '?' && (wanted[same] < ' ' || wanted[same] > '~')) {
		same++
	}
	isWhole := same == len(wanted) && (endsAnyhow || same == len(printed))
	isCut := strings.HasSuffix(t.Value, "...") && same >= max(1, len(printed)-len("..."))
	if !isWhole && !isCut {
		return fmt.Errorf("page %d: it has %.120q in the place of %.120q", t.page, t.Value, start)
	}
	return nil
}

// lettersOf returns text as it prints, without its spaces and line breaks.
func lettersOf(text string) []rune {
	return slices.DeleteFunc([]rune(norm.NFC.String(text)), func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) })
}

func (t reportText) unwanted() error {
	return fmt.Errorf("page %d: it has %.80q, which should not be there", t.page, t.Value)
}

func (r reportRow) check(want []string) error {
	// A cell of this many lines may be cut short, with no dots.
	const mostLines = 6
	if len(r) < len(want) {
		return fmt.Errorf("page %d: the row %.40q lacks a cell", r[0].page, r[0].Value)
	}
	last := len(want) - 1
	cells := slices.Clone(r[:len(want)])
	for _, line := range r[len(want):] {
		cells[last].Value += " " + line.Value
	}
	if len(r)-last == mostLines {
		cells[last].Value += "..."
	}
	for i, cell := range cells {
		if err := cell.check(want[i]); err != nil {
			return err
		}
	}
	return nil
}

// rows returns a table without its titles. A row starts under the heading's start.
func (s *reportSection) rows() (rows []reportRow) {
	for _, t := range s.texts {
		switch {
		case !t.hasSize(reportBodySize):
		case len(rows) == 0 || math.Abs(t.At.X-s.heading.At.X) < 1:
			rows = append(rows, reportRow{t})
		default:
			rows[len(rows)-1] = append(rows[len(rows)-1], t)
		}
	}
	return rows
}

func (s *reportSection) figures() (figures []reportFigure) {
	for _, t := range s.texts {
		if t.isBold() {
			figures = append(figures, reportFigure{})
		}
		if last := len(figures) - 1; last >= 0 {
			figures[last].texts = append(figures[last].texts, t)
		}
	}
	next := s.next
	for i, figure := range slices.Backward(figures) {
		title, end := figure.texts[0], math.MaxInt
		if next.page == title.page {
			end = next.Order
		}
		figures[i].shapes = paintedBetween(title.drawing.Shapes, title.Order, end, func(s pdfread.Shape) int { return s.Order })
		figures[i].placements = paintedBetween(title.drawing.Placements, title.Order, end, func(p pdfread.Placement) int { return p.Order })
		next = title
	}
	return figures
}

// paintedBetween returns the marks that are painted between two others.
func paintedBetween[Mark any](marks []Mark, start, end int, orderOf func(Mark) int) []Mark {
	byOrder := func(m Mark, order int) int { return orderOf(m) - order }
	from, _ := slices.BinarySearchFunc(marks, start, byOrder)
	to, _ := slices.BinarySearchFunc(marks, end, byOrder)
	return marks[from:to]
}

const omittedNote = "Not shown here: "

// captions returns those of the boards, and the note that some are left out.
func (s *reportSection) captions() (rows []reportRow) {
	for i, t := range s.texts {
		if t.isBold() || i == len(s.texts)-1 && strings.HasPrefix(t.Value, omittedNote) {
			rows = append(rows, reportRow{t})
		}
	}
	return rows
}

// checkList allows a list to stop early, with a note of how many more file has.
func (s *reportSection) checkList(rows []reportRow, want [][]string, file string) error {
	for i, row := range rows {
		switch {
		case i == len(want):
			return row[0].unwanted()
		case i == len(rows)-1 && strings.HasPrefix(row[0].Value, omittedNote):
			return row.check([]string{fmt.Sprintf("%s%s more. All are in %s.", omittedNote, phrase.Grouped(len(want)-i), file)})
		}
		if err := row.check(want[i]); err != nil {
			return err
		}
	}
	if len(rows) < len(want) {
		return fmt.Errorf("page %d: %q lacks %q", s.lastPage(), s.heading.Value, want[len(rows)][0])
	}
	return nil
}

func (s *reportSection) lastPage() int {
	if len(s.texts) == 0 {
		return s.heading.page
	}
	return s.texts[len(s.texts)-1].page
}
