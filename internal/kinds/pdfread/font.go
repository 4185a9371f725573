package pdfread

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

	// checked has the width of each glyph that has been checked, in thousandths of the
	// size. asciiWidths repeats the commonest for speed, with 0 for the unchecked.
	checked     map[uint16]float64
	asciiWidths [utf8.RuneSelf]float64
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
	f := &Font{checked: map[uint16]float64{}}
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

// width returns that of a code's glyph, if it prints the code's character.
func (f *Font) width(code uint16) (float64, error) {
	if width, ok := f.checked[code]; ok {
		return width, nil
	}
	width, err := f.checkGlyph(code)
	if err != nil {
		return 0, fmt.Errorf("%q would not print in the font %s: %w", rune(code), f.Name, err)
	}
	if f.checked[code] = width; code < utf8.RuneSelf {
		f.asciiWidths[code] = width
	}
	return width, nil
}

func (f *Font) checkGlyph(code uint16) (float64, error) {
	character, at := rune(code), 2*int(code)
	id, err := f.outlines.GlyphIndex(&f.buffer, character)
	switch {
	case err != nil:
		return 0, err
	case id == 0:
		return 0, errors.New("the font lacks it")
	case at+2 > len(f.glyphIDs) || binary.BigEndian.Uint16(f.glyphIDs[at:]) != uint16(id):
		return 0, errors.New("its code selects another glyph")
	}
	// At this size, the font's measures are in thousandths.
	bounds, advance, err := f.outlines.GlyphBounds(&f.buffer, id, fixed.I(1000), font.HintingNone)
	if err != nil {
		return 0, err
	}
	if bounds.Empty() && unicode.In(character, unicode.Lu, unicode.Ll, unicode.Nd) {
		return 0, errors.New("its glyph is blank")
	}
	width := f.defaultWidth
	for _, r := range f.widths {
		if r.first <= int(code) && int(code) <= r.last {
			width = r.width
		}
	}
	// gofpdf gives a glyph with no width, such as an accent, the default one.
	if own := float64(advance) / 64; own > 0 && math.Abs(width-own) > 1 {
		return 0, fmt.Errorf("it is set %g wide, and its glyph is %.0f", width, own)
	}
	return width, nil
}
