package render

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/render/internal/fragment"
	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Document collects pages, and the forms, logos and fonts that they use, until
// [Document.Finish] writes them as a PDF.
type Document struct {
	setup Setup
	err   error // the first error; no page is added after it

	pages      []pdf.Deflated
	pageMemory pageMemory
	fonts      []*embeddedFont
	xObjects   []pdf.XObject
	logos      map[*Logo]int             // indexes into xObjects
	artwork    map[[sha256.Size]byte]int // likewise, by the digest of the file
	cropMarks  Form
	svg        *svgDocument // nil in a PDF document

	// These are reused from page to page.
	page         Canvas
	drawing      bool
	scratchLabel Label
	words        words
	fragments    fragment.Cache
	deflater     fragment.Deflater
	expanded     []byte
}

var (
	errFinished      = errors.New("the document is already finished")
	errOtherDocument = errors.New("a form or label was used outside the document that made it")
)

// NewDocument returns a document with no pages.
func NewDocument(setup Setup) (*Document, error) { return newDocument(setup, nil) }

func newDocument(setup Setup, svg *svgDocument) (*Document, error) {
	if err := setup.Validate(); err != nil {
		return nil, err
	}
	d := &Document{setup: setup, svg: svg, words: newWords(), logos: make(map[*Logo]int), artwork: make(map[[sha256.Size]byte]int)}
	if setup.CropMarks {
		d.cropMarks = d.Form(setup.drawCropMarks)
	}
	return d, nil
}

// Page adds a page with what draw draws. The canvas is valid until draw
// returns.
func (d *Document) Page(draw func(*Canvas)) {
	if d.drawing {
		d.fail(errors.New("a page was begun inside another"))
	}
	if d.err != nil {
		return
	}
	c := &d.page
	*c = Canvas{doc: d, content: c.content[:0], uses: c.uses[:0], xObjects: c.xObjects[:0]}
	if trim := d.setup.trimBox(d.Pages() + 1); d.svg == nil {
		c.transform(Transform{Origin: Point{trim.X, -trim.Bottom()}})
	}
	if d.setup.CropMarks {
		c.Place(Point{}, d.cropMarks)
	}
	d.drawing = true
	draw(c)
	d.drawing = false
	if d.svg != nil {
		d.svg.pages = append(d.svg.pages, svgDrawingOf(c))
		return
	}
	c.endMark()
	// Deflating now, while the content is in the processor's cache, is fastest and
	// leaves a quarter as much to hold.
	d.pages = append(d.pages, d.deflate(c))
}

// deflate searches a page for repeats only if its fragments leave much of it plain.
func (d *Document) deflate(c *Canvas) pdf.Deflated {
	const leastWorthSearching = 500 // bytes
	if len(c.content) < leastWorthSearching+3*len(c.uses) {
		return d.pageMemory.clone(d.deflater.Deflate(c.content, c.uses))
	}
	return pdf.Deflate(d.expand(c))
}

// expand returns all of a canvas's content, which is valid until the next call.
func (d *Document) expand(c *Canvas) []byte {
	d.expanded = fragment.Expand(d.expanded[:0], c.content, c.uses)
	return d.expanded
}

// Pages returns the number of pages added so far.
func (d *Document) Pages() int {
	if d.svg != nil {
		return len(d.svg.pages)
	}
	return len(d.pages)
}

// Finish returns the PDF/X-1a:2001 file, or the first error in drawing it. It is
// a plain PDF if it holds an [Artwork] that breaks that standard. Nothing can be
// added afterwards.
func (d *Document) Finish() ([]byte, error) {
	if d.svg != nil {
		return nil, errors.New("the document is SVG, and gives its pages one at a time")
	}
	if d.Pages() == 0 {
		d.fail(errors.New("the document has no pages"))
	}
	if d.err != nil {
		return nil, d.err
	}
	d.err = errFinished
	defer d.pageMemory.release()
	file := d.setup.emptyFile()
	file.Pages, file.XObjects = d.pages, d.xObjects
	for _, font := range d.fonts {
		subset, err := font.file.Subset(font.characters())
		if err != nil {
			return nil, fmt.Errorf("writing the PDF: embedding the font %s: %w", font.file.Name(), err)
		}
		file.Fonts = append(file.Fonts, subset)
	}
	return file.Bytes(), nil
}

// A Form is artwork that is stored once in a file, however many times it is
// placed.
type Form struct {
	doc   *Document
	index int
}

// Form records what draw draws, for [Canvas.Place]. It may be called at any
// time, even while a page is being drawn. A form is clipped at the length of
// the sheet's longer side from its origin.
func (d *Document) Form(draw func(*Canvas)) Form {
	if d.svg != nil {
		return d.formSVG(draw)
	}
	form, _ := d.record(draw)
	return Form{d, d.addXObject(form)}
}

// Shapes is [Document.Form] for artwork without text that is placed many times
// on a page. Such a form names no fonts, which readers would otherwise load again
// each time that it is placed.
func (d *Document) Shapes(draw func(*Canvas)) Form {
	if d.svg != nil {
		return d.formSVG(draw)
	}
	form, hasText := d.record(draw)
	form.NoResources = !hasText && len(form.XObjects) == 0
	return Form{d, d.addXObject(form)}
}

// record calls draw on a new canvas, and returns the result as a form.
func (d *Document) record(draw func(*Canvas)) (form pdf.Form, hasText bool) {
	const usualBytes = 1 << 10
	c := Canvas{doc: d, content: make([]byte, 0, usualBytes)}
	draw(&c)
	c.endMark()
	slices.Sort(c.xObjects)
	media := d.setup.mediaBox()
	return pdf.Form{
		Content:  pdf.DeflateRecurring(d.expand(&c)),
		ClipAt:   int64(max(media.W, media.H)/Pt + 1),
		XObjects: slices.Compact(c.xObjects),
	}, bytes.Contains(c.content, []byte(beginText))
}

func (d *Document) addXObject(x pdf.XObject) (index int) {
	d.xObjects = append(d.xObjects, x)
	return len(d.xObjects) - 1
}

// embedLogo returns a logo's index in xObjects, adding it on first use.
func (d *Document) embedLogo(logo *Logo, pixels *logoPixels) int {
	index, ok := d.logos[logo]
	if !ok {
		image := pixels.inColour
		if logo.isBlackOnly() {
			image = pixels.inBlack
		}
		index = d.addXObject(image())
		d.logos[logo] = index
	}
	return index
}

// embedFont returns the document's record of a font, adding it on first use.
func (d *Document) embedFont(f *Font) *embeddedFont {
	for _, e := range d.fonts {
		if e.Font == f {
			return e
		}
	}
	e := &embeddedFont{Font: f, index: len(d.fonts)}
	d.fonts = append(d.fonts, e)
	return e
}

// Label prepares a line of text for [Canvas.Show].
func (d *Document) Label(text string, style Style) *Label {
	// Most labels are a few digits in one font, and fit one allocation.
	whole := new(struct {
		label   Label
		runs    [1]textRun
		encoded [16]byte
	})
	label := &whole.label
	label.runs, whole.runs[0].encoded = whole.runs[:], whole.encoded[:]
	d.setLabel(label, text, style)
	for i := range label.runs {
		label.runs[i].rest = fragment.New(label.runs[i].encoded[1:])
	}
	return label
}

// setLabel fills in a label, reusing its buffers.
func (d *Document) setLabel(label *Label, text string, style Style) {
	*label = Label{doc: d, colour: style.Colour, align: style.Align, runs: label.runs[:0]}
	font := style.Font
	if font == nil {
		font = Regular()
	}
	text, thousandths, err := font.prepare(text)
	switch {
	case err != nil:
		d.fail(err)
		return
	case text == "":
		return
	case style.Size < dot:
		d.fail(textError(text, "has no size"))
		return
	}
	var offset Point
	switch width := style.Size * thousandths / 1000; style.Align {
	case Left:
	case Centre:
		offset.X = -width / 2
	case Right:
		offset.X = -width
	}
	if style.Middle {
		offset.Y = font.CapHeight(style.Size) / 2
	}
	for {
		part, partFont, size := font.firstRun(text, style.Size)
		label.addRun(part, d.embedFont(partFont), size, offset)
		if text = text[len(part):]; text == "" {
			return
		}
		offset.X += font.Width(part, style.Size)
	}
}

func (d *Document) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}
