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
}

// marksOf leaves out the crop marks.
func marksOf(page *pdfread.Page) marks {
	drawing := page.Drawing
	if len(drawing.Placements) > 0 {
		drawing = drawing.Flatten(pdfread.Identity)
	}
	isTrimmedOff := func(s pdfread.Shape) bool { return !page.TrimBox.Overlaps(s.Bounds.Inset(-s.LineWidth)) }
	return marks{drawing.Texts, slices.DeleteFunc(drawing.Shapes, isTrimmedOff), page.TrimBox}
}

// takeTexts returns the texts that come before the next shape.
func (m *marks) takeTexts() (taken []pdfread.Text) {
	n := 0
	for n < len(m.texts) && (len(m.shapes) == 0 || m.texts[n].Order < m.shapes[0].Order) {
		n++
	}
	taken, m.texts = m.texts[:n], m.texts[n:]
	return taken
}

// takeShapes returns the shapes that come before the next text.
func (m *marks) takeShapes() (taken []pdfread.Shape) {
	n := 0
	for n < len(m.shapes) && (len(m.texts) == 0 || m.shapes[n].Order < m.texts[0].Order) {
		n++
	}
	taken, m.shapes = m.shapes[:n], m.shapes[n:]
	return taken
}

// takePageNumber checks that all text is on the paper, and that the last is the
// page's number.
func (m *marks) takePageNumber(number int) error {
	if len(m.texts) == 0 {
		return errors.New("it is blank")
	}
	for i := range m.texts {
		if text := &m.texts[i]; !m.paper.Has(text.At) || !m.paper.Has(text.End()) {
			return fmt.Errorf("%.40q runs off the paper", text.Value)
		}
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

// checkTitle checks a title that is in parts: its lines, and the stretches of
// each that are in one font. A line may end at a space or inside a word.
func checkTitle(parts []pdfread.Text, want string) error {
	singleSpaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	unread, matches := singleSpaced(norm.NFC.String(want)), true
	for i := 0; matches && i < len(parts); i++ {
		if err := checkLegible(&parts[i], pdfread.Black); err != nil {
			return err
		}
		unread, matches = strings.CutPrefix(strings.TrimLeftFunc(unread, unicode.IsSpace), singleSpaced(parts[i].Value))
	}
	if !matches || unread != "" {
		return fmt.Errorf("the title is %.80q and should be %q", joinTexts(parts, " "), want)
	}
	return nil
}

func joinTexts(texts []pdfread.Text, separator string) string {
	values := make([]string, len(texts))
	for i := range texts {
		values[i] = texts[i].Value
	}
	return strings.Join(values, separator)
}
