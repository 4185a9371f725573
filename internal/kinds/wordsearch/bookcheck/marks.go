package bookcheck

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// Limits on what can be read, in points. A book stays well within them.
const (
	smallestType = 4
	widestLine   = 2
)

var errStrayShape = errors.New("it has a drawing that should not be there")

// marks are the unread texts and shapes of a page, in the order of painting.
type marks struct {
	texts  []pdfread.Text
	shapes []pdfread.Shape
	paper  pdfread.Rect
	// lowest is the baseline of the last text that was taken.
	lowest float64
}

// marksOf leaves out the crop marks.
func marksOf(page *pdfread.Page) marks {
	drawing := page.Drawing
	if len(drawing.Placements) > 0 {
		drawing = drawing.Flatten(pdfread.Identity)
	}
	isTrimmedOff := func(s pdfread.Shape) bool { return !page.TrimBox.Overlaps(s.Bounds.Inset(-s.LineWidth)) }
	return marks{drawing.Texts, slices.DeleteFunc(drawing.Shapes, isTrimmedOff), page.TrimBox, page.TrimBox.Max.Y}
}

// takeTexts returns the texts that come before the next shape.
func (m *marks) takeTexts() (taken []pdfread.Text) {
	n := 0
	for n < len(m.texts) && (len(m.shapes) == 0 || m.texts[n].Order < m.shapes[0].Order) {
		n++
	}
	if taken, m.texts = m.texts[:n], m.texts[n:]; n > 0 {
		m.lowest = taken[n-1].At.Y
	}
	return taken
}

// takeShapes returns the shapes that come before the next text.
func (m *marks) takeShapes() []pdfread.Shape { return m.takeShapesUpTo(len(m.shapes)) }

func (m *marks) takeShapesUpTo(most int) (taken []pdfread.Shape) {
	n := 0
	for n < min(most, len(m.shapes)) && (len(m.texts) == 0 || m.shapes[n].Order < m.texts[0].Order) {
		n++
	}
	taken, m.shapes = m.shapes[:n], m.shapes[n:]
	return taken
}

// checkOnPaper checks that there is text, and all of it on the paper.
func (m *marks) checkOnPaper() error {
	if len(m.texts) == 0 {
		return errors.New("it is blank")
	}
	for i := range m.texts {
		if text := &m.texts[i]; !m.paper.Has(text.At) || !m.paper.Has(text.End()) {
			return fmt.Errorf("%.40q runs off the paper", text.Value)
		}
	}
	return nil
}

// takePageNumber is checkOnPaper for a page whose last text is its number.
func (m *marks) takePageNumber(number int) error {
	if err := m.checkOnPaper(); err != nil {
		return err
	}
	last := &m.texts[len(m.texts)-1]
	m.texts = m.texts[:len(m.texts)-1]
	return checkText(last, "its number", strconv.Itoa(number))
}

func (m *marks) checkEmpty() error {
	switch {
	case len(m.texts) > 0:
		return fmt.Errorf("it has %.40q, which should not be there", m.texts[0].Value)
	case len(m.shapes) > 0:
		return errStrayShape
	}
	return nil
}

func isThinLine(s pdfread.Shape) bool {
	return s.Paint == pdfread.Stroke && s.Colour == pdfread.Black && s.LineWidth <= widestLine
}

func checkLegible(text *pdfread.Text, colour pdfread.Colour) error {
	if text.Colour != colour || text.Size < smallestType || text.Along.X < 0.999 {
		return fmt.Errorf("%.40q is in the wrong colour, too small or not upright", text.Value)
	}
	return nil
}

// prints reports whether text is want, whose accents are composed in print.
func prints(text *pdfread.Text, want string) bool {
	return text.Value == want || text.Value == norm.NFC.String(want)
}

// checkText checks a black text. The error calls it by name.
func checkText(text *pdfread.Text, name, want string) error {
	if !prints(text, want) {
		return fmt.Errorf("%s is %.80q and should be %q", name, text.Value, want)
	}
	return checkLegible(text, pdfread.Black)
}

func checkAllLegible(texts []pdfread.Text) error {
	for i := range texts {
		if err := checkLegible(&texts[i], pdfread.Black); err != nil {
			return err
		}
	}
	return nil
}

func isDarkGrey(c pdfread.Colour) bool { return c.C+c.M+c.Y == 0 && c.K >= 0.5 }

func withoutSpaces(text string) string {
	return strings.Join(strings.Fields(norm.NFC.String(text)), "")
}

// takePassage checks that the first texts are a passage, and returns the rest. Its parts
// are its lines, and the stretches of each that are in one font. A line may end at a
// space or inside a word. The error calls it by name.
func takePassage(texts []pdfread.Text, name, want string) (rest []pdfread.Text, _ error) {
	singleSpaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	unread, matches, parts := singleSpaced(norm.NFC.String(want)), true, 0
	for ; matches && parts < len(texts) && (unread != "" || singleSpaced(texts[parts].Value) == ""); parts++ {
		unread, matches = strings.CutPrefix(strings.TrimLeftFunc(unread, unicode.IsSpace), singleSpaced(texts[parts].Value))
	}
	if !matches || unread != "" {
		return nil, fmt.Errorf("%s is %.80q and should be %q", name, joinTexts(texts[:parts], " "), want)
	}
	return texts[parts:], checkAllLegible(texts[:parts])
}

// checkTitle checks that the texts are a title, and no more.
func checkTitle(parts []pdfread.Text, want string) error {
	rest, err := takePassage(parts, "the title", want)
	if len(rest) > 0 {
		return fmt.Errorf("the title is %.80q and should be %q", joinTexts(parts, " "), want)
	}
	return err
}

// isCutFrom reports whether printed is whole, or its start with dots after it.
func isCutFrom(printed, whole string) bool {
	whole = norm.NFC.String(whole)
	start, isCut := strings.CutSuffix(printed, "...")
	return printed == whole || isCut && strings.HasPrefix(whole, start)
}

func joinTexts(texts []pdfread.Text, separator string) string {
	values := make([]string, len(texts))
	for i := range texts {
		values[i] = texts[i].Value
	}
	return strings.Join(values, separator)
}
