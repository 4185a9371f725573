package render

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
)

// NewSVGDocument returns a document that is drawn like any other, and whose pages
// are taken from [Document.SVG].
func NewSVGDocument(setup Setup) (*Document, error) {
	return newDocument(setup, &svgDocument{fontRules: make(map[*embeddedFont]svgFontRule)})
}

// An svgDocument is what a [Document] holds in the place of PDF objects.
type svgDocument struct {
	pages []svgDrawing
	// definitions are the forms and the pictures.
	definitions []svgDrawing
	// fontRules has the latest subset of each font, which costs more than a page.
	fontRules map[*embeddedFont]svgFontRule
}

// An svgFontRule is the style element that embeds some characters of a font.
type svgFontRule struct {
	characters string
	element    []byte
}

// An svgDrawing is the elements of a page, a form or a picture.
type svgDrawing struct {
	// id names a definition after its content. Drawings can then share a web page:
	// where two have the same id, they mean the same by it.
	id      string
	content []byte
	uses    []int // indexes into definitions
}

func svgDrawingOf(c *Canvas) svgDrawing {
	c.endMark()
	slices.Sort(c.xObjects)
	return svgDrawing{content: bytes.Clone(c.content), uses: slices.Clone(slices.Compact(c.xObjects))}
}

func (s *svgDocument) define(drawing svgDrawing) (index int) {
	drawing.id = fmt.Sprintf("f%.5x", sha256.Sum256(drawing.content))
	if known := slices.IndexFunc(s.definitions, func(d svgDrawing) bool { return d.id == drawing.id }); known >= 0 {
		return known
	}
	s.definitions = append(s.definitions, drawing)
	return len(s.definitions) - 1
}

func (d *Document) formSVG(draw func(*Canvas)) Form {
	c := Canvas{doc: d}
	draw(&c)
	return Form{d, d.svg.define(svgDrawingOf(&c))}
}

// SVG returns a page, counting from 1, of a document from [NewSVGDocument], or the
// first error in drawing any page. More pages may be added afterwards.
//
// The file stands alone: it holds its fonts and pictures, has no script and
// fetches nothing. It shows the whole sheet, with bleed and crop marks, in the
// colours that the inks have on white paper. The paper itself is transparent.
func (d *Document) SVG(page int) ([]byte, error) {
	switch {
	case d.svg == nil:
		return nil, errors.New("the document is a PDF; make it with NewSVGDocument")
	case d.err != nil:
		return nil, d.err
	case page < 1 || page > d.Pages():
		return nil, fmt.Errorf("there is no page %d; the document has %d", page, d.Pages())
	}
	drawing := d.svg.pages[page-1]
	body := slices.Concat([]byte("<defs>\n"), d.svg.definitionsFor(drawing), []byte("</defs>\n"), drawing.content)

	sheet, trim := d.setup.mediaBox(), d.setup.trimBox(page)
	file := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%[1]spt" height="%[2]spt" viewBox="%[3]s %[4]s %[1]s %[2]s" role="img" stroke-miterlimit="10" text-rendering="geometricPrecision">`+
		"\n<title>%[5]s</title>\n", svgNumber(sheet.W), svgNumber(sheet.H), svgNumber(-trim.X), svgNumber(-trim.Y), escapeXML(d.setup.Title))
	for _, font := range d.fonts {
		if !bytes.Contains(body, []byte(svgFontAttributes(font))) {
			continue
		}
		rule, err := d.svg.fontRule(font)
		if err != nil {
			return nil, fmt.Errorf("writing the SVG: embedding the font %s: %w", font.file.Name(), err)
		}
		file = append(file, rule...)
	}
	return append(append(file, body...), "</svg>\n"...), nil
}

// definitionsFor returns the definitions that a page uses, itself or through others.
func (s *svgDocument) definitionsFor(page svgDrawing) (elements []byte) {
	written := make([]bool, len(s.definitions))
	var write func(svgDrawing)
	write = func(user svgDrawing) {
		for _, index := range user.uses {
			if definition := s.definitions[index]; !written[index] {
				written[index] = true
				write(definition)
				elements = fmt.Appendf(elements, `<g id="%s">`+"\n%s</g>\n", definition.id, definition.content)
			}
		}
	}
	write(page)
	return elements
}

func (s *svgDocument) fontRule(f *embeddedFont) ([]byte, error) {
	if characters := f.characters(); characters != s.fontRules[f].characters {
		subset, err := f.file.WebSubset(characters)
		if err != nil {
			return nil, err
		}
		s.fontRules[f] = svgFontRule{characters, fmt.Appendf(nil, "<style>@font-face{font-family:%s;font-weight:%s;src:url(data:font/ttf;base64,%s)}</style>\n",
			svgFontName(f), svgFontWeight(f), base64.StdEncoding.EncodeToString(subset))}
	}
	return s.fontRules[f].element, nil
}

// svgFontName differs from the name of any installed font, which a subset would
// otherwise replace in the rest of a web page.
func svgFontName(f *embeddedFont) string { return "tirada-" + f.file.Name() }

func svgFontWeight(f *embeddedFont) string {
	if f.file.IsBold() {
		return "bold"
	}
	return "normal"
}

// svgFontAttributes names the embedded font and, for viewers that ignore it, the
// same font if it is installed. Arial and Helvetica have the widths of Liberation Sans.
func svgFontAttributes(f *embeddedFont) string {
	return fmt.Sprintf(`font-family="%s,'%s',Arial,Helvetica,sans-serif" font-weight="%s"`, svgFontName(f), f.file.Family(), svgFontWeight(f))
}
