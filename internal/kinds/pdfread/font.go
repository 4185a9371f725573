package pdfread

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A Font is an embedded TrueType font.
//
// Tirada gives each character its Unicode value as its code. The reader accepts
// that only where the code selects the glyph that the embedded font itself has for
// the character, and the glyph has an outline. The ToUnicode map, which has no
// bearing on what prints, is not read.
type Font struct {
	// Name is the font's name without the tag of its subset, such as LiberationSans-Bold.
	Name string

	outlines *sfnt.Font
	buffer   sfnt.Buffer
	// glyphIDs has two bytes for each code.
	glyphIDs     []byte
	widths       []widthRange
	defaultWidth float64

	// These hold the glyphs that have been checked.
	ascii  [128]glyph
	others map[uint16]glyph
}

// A glyph is what a code prints. Widths are in thousandths of the size.
type glyph struct {
	character rune
	width     float32
}

type widthRange struct {
	first, last int
	width       float64
}

const maxFonts = 32

func (d *Document) loadFont(number int) (*Font, error) {
	if f := d.fonts[number]; f != nil {
		return f, nil
	}
	if len(d.fonts) == maxFonts {
		return nil, errors.New("the file has more fonts than any that Tirada writes")
	}
	f, err := d.readFont(number)
	if err != nil {
		return nil, fmt.Errorf("the font in object %d: %w", number, err)
	}
	d.fonts[number] = f
	return f, nil
}

func (d *Document) readFont(number int) (*Font, error) {
	dictionary, _, err := d.load(number)
	if err != nil {
		return nil, err
	}
	descendants := slices.Collect(dictionary.get("/DescendantFonts").elements())
	if !dictionary.get("/Subtype").is("/Type0") || !dictionary.get("/Encoding").is("/Identity-H") || len(descendants) != 1 {
		return nil, errors.New("it is not of the kind that Tirada embeds")
	}
	var defaultWidth, widths, glyphIDs, descriptor object
	err = d.decode(descendants[0], "/Font", fields{
		"/DW": &defaultWidth, "/W": &widths, "/CIDToGIDMap": &glyphIDs, "/FontDescriptor": &descriptor,
		"/Subtype": nil, "/BaseFont": nil, "/CIDSystemInfo": nil,
	})
	if err != nil {
		return nil, err
	}
	f := &Font{others: map[uint16]glyph{}}
	_, f.Name, _ = strings.Cut(string(dictionary.get("/BaseFont")), "+")
	f.defaultWidth, _ = defaultWidth.number() // a wrong width is found when it is used
	f.widths = readWidths(widths)
	if f.glyphIDs, err = d.stream(nil, glyphIDs, 2<<16); err != nil {
		return nil, err
	}
	if descriptor, err = d.resolve(descriptor); err != nil {
		return nil, err
	}
	file, err := d.stream(nil, descriptor.get("/FontFile2"), maxFontBytes)
	if err != nil {
		return nil, err
	}
	f.outlines, err = sfnt.Parse(file)
	return f, err
}

// readWidths reads an array of "first last width" and "first [width…]".
func readWidths(array object) (widths []widthRange) {
	for rest := slices.Collect(array.elements()); len(rest) >= 2; {
		first, _ := rest[0].integer()
		if last, ok := rest[1].integer(); ok && len(rest) >= 3 {
			width, _ := rest[2].number()
			widths, rest = append(widths, widthRange{first, last, width}), rest[3:]
			continue
		}
		for element := range rest[1].elements() {
			width, _ := element.number()
			widths = append(widths, widthRange{first, first, width})
			first++
		}
		rest = rest[2:]
	}
	return widths
}

func (f *Font) glyph(code uint16) (glyph, error) {
	if int(code) < len(f.ascii) && f.ascii[code].character != 0 {
		return f.ascii[code], nil
	}
	return f.otherGlyph(code)
}

func (f *Font) otherGlyph(code uint16) (glyph, error) {
	if g, ok := f.others[code]; ok {
		return g, nil
	}
	g, err := f.checkGlyph(code)
	switch {
	case err != nil:
		return glyph{}, fmt.Errorf("%q would not print in the font %s: %w", rune(code), f.Name, err)
	case int(code) < len(f.ascii):
		f.ascii[code] = g
	default:
		f.others[code] = g
	}
	return g, nil
}

func (f *Font) checkGlyph(code uint16) (glyph, error) {
	character, at := rune(code), 2*int(code)
	id, err := f.outlines.GlyphIndex(&f.buffer, character)
	switch {
	case err != nil:
		return glyph{}, err
	case id == 0:
		return glyph{}, errors.New("the font lacks it")
	case at+2 > len(f.glyphIDs) || binary.BigEndian.Uint16(f.glyphIDs[at:]) != uint16(id):
		return glyph{}, errors.New("its code selects another glyph")
	}
	// At this size, the font's measures are in thousandths.
	bounds, advance, err := f.outlines.GlyphBounds(&f.buffer, id, fixed.I(1000), font.HintingNone)
	if err != nil {
		return glyph{}, err
	}
	if bounds.Empty() && unicode.In(character, unicode.Lu, unicode.Ll, unicode.Nd) {
		return glyph{}, errors.New("its glyph is blank")
	}
	width := f.defaultWidth
	for _, r := range f.widths {
		if r.first <= int(code) && int(code) <= r.last {
			width = r.width
		}
	}
	// gofpdf gives a glyph with no width, such as an accent, the default one.
	if own := float64(advance) / 64; own > 0 && math.Abs(width-own) > 1 {
		return glyph{}, fmt.Errorf("it is set %g wide, and its glyph is %.0f", width, own)
	}
	return glyph{character, float32(width)}, nil
}
