// Package truetype checks and measures TrueType and OpenType fonts, and embeds
// subsets of them in a PDF, always as TrueType. It is the only user of gofpdf,
// which cuts each subset and describes it.
package truetype

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tirada/tirada/pkg/render/internal/cff"
)

// A Font is a parsed font file. Its measures are in thousandths of the font size.
// It is safe for concurrent use.
type Font struct {
	name     string
	ttf      []byte
	outlines *sfnt.Font
	// postScript is nil unless the font has PostScript outlines.
	postScript *cff.Font
	capHeight  int
	subsets    subsetCache
}

// Parse reads a font file, which the caller must not change afterwards. A file
// from a user must pass [Validate] first.
func Parse(ttf []byte) (f *Font, err error) {
	defer recoverAs(&err)
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		return nil, err
	}
	const usualCapHeight = 700
	f = &Font{name: postScriptName(outlines), ttf: ttf, outlines: outlines, capHeight: usualCapHeight}
	if isPostScript(ttf) {
		if f.postScript, err = cff.Parse(readTables(ttf)["CFF "]); err != nil {
			return nil, err
		}
	}
	// The top of an H is the height of capitals, whatever the font declares.
	if h, err := outlines.GlyphIndex(nil, 'H'); err == nil && h != 0 {
		if bounds, _, err := f.measure(nil, h); err == nil && bounds.Min.Y < 0 {
			f.capHeight = f.thousandths(-bounds.Min.Y)
		}
	}
	return f, nil
}

// Name returns the PostScript name, with only letters, digits and hyphens.
func (f *Font) Name() string { return f.name }

// CapHeight returns the height of capitals.
func (f *Font) CapHeight() int { return f.capHeight }

var errNoGlyph = errors.New("no glyph")

// Advance returns the width of a character, or an error if its glyph is missing,
// blank or damaged. The buffer may be nil.
func (f *Font) Advance(buffer *sfnt.Buffer, r rune) (width int, err error) {
	defer recoverAs(&err)
	glyph, err := f.outlines.GlyphIndex(buffer, r)
	if err != nil || glyph == 0 {
		return 0, errNoGlyph
	}
	bounds, advance, err := f.measure(buffer, glyph)
	// Unfinished fonts have blank glyphs for letters that are yet to be drawn.
	if err == nil && bounds.Empty() && unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) {
		return 0, errNoGlyph
	}
	return f.thousandths(advance), err
}

// measure returns a glyph's bounds, with y running down, and its width, in the
// font's units. It loads the outline, and so finds a glyph that contains itself, on
// which gofpdf would overflow the stack.
func (f *Font) measure(buffer *sfnt.Buffer, glyph sfnt.GlyphIndex) (bounds fixed.Rectangle26_6, advance fixed.Int26_6, err error) {
	if f.postScript == nil {
		return f.outlines.GlyphBounds(buffer, glyph, f.em(), font.HintingNone)
	}
	contours, err := f.postScript.Outline(int(glyph))
	if err != nil {
		return bounds, 0, err
	}
	r := boundsOf(contours)
	bounds.Min = fixed.Point26_6{X: fixed.Int26_6(r.Min.X), Y: fixed.Int26_6(-r.Max.Y)}
	bounds.Max = fixed.Point26_6{X: fixed.Int26_6(r.Max.X), Y: fixed.Int26_6(-r.Min.Y)}
	advance, err = f.outlines.GlyphAdvance(buffer, glyph, f.em(), font.HintingNone)
	return bounds, advance, err
}

// HasPostScriptOutlines reports whether the font is an OpenType one with a CFF table.
func (f *Font) HasPostScriptOutlines() bool { return f.postScript != nil }

// Symbolic reports whether the font's maker classes it as symbols, by either of the
// two schemes in its OS/2 table.
func (f *Font) Symbolic() bool {
	const familyClass, symbolic, panoseFamily, pictorial = 30, 12, 32, 5
	os2 := readTables(f.ttf)["OS/2"]
	return len(os2) > panoseFamily && (os2[familyClass] == symbolic || os2[panoseFamily] == pictorial)
}

// CheckNotdef loads glyph 0. Every subset holds it, but no character maps to it,
// so [Font.Advance] never checks it.
func (f *Font) CheckNotdef() error {
	_, _, err := f.measure(nil, 0)
	return err
}

// Subset returns the objects that embed the given characters. They must be in
// ascending order, and each must have passed [Font.Advance].
func (f *Font) Subset(characters string) (*Subset, error) {
	if s, ok := f.subsets.get(characters); ok {
		return s, nil
	}
	s, err := newSubset(f, characters)
	if err != nil {
		return nil, err
	}
	f.subsets.put(characters, s)
	return s, nil
}

// em is the size at which sfnt reports the font's own units.
func (f *Font) em() fixed.Int26_6 { return fixed.Int26_6(f.outlines.UnitsPerEm()) }

func (f *Font) thousandths(units fixed.Int26_6) int {
	return (2000*int(units) + int(f.em())) / (2 * int(f.em()))
}

// postScriptName returns the font's name, made safe for a PDF and a terminal.
func postScriptName(outlines *sfnt.Font) string {
	name, _ := outlines.Name(nil, sfnt.NameIDPostScript) // a font may have none
	name = strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, name)
	if name == "" {
		return "Unnamed"
	}
	return name[:min(len(name), 63)]
}

// recoverAs, when deferred, turns a panic in a library into an error.
func recoverAs(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
}
