package truetype

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Subset is some characters of a font, as the objects that embed them. It
// implements [pdf.Font], and any number of files may share it.
type Subset struct {
	objects [objectsPerFont]subsetObject
}

type subsetObject struct {
	// text is a stream's extra entries, or the whole of any other object. Its
	// references still have gofpdf's numbers.
	text   string
	stream pdf.Deflated // nil unless the object is a stream
}

func newSubset(f *Font, characters string) (s *Subset, err error) {
	defer recoverAs(&err)
	// Cutting the font first keeps gofpdf from adding glyphs that nothing has checked.
	ttf, err := f.cut(characters)
	if err != nil {
		return nil, err
	}
	bodies, err := fontObjects(ttf, characters)
	if err != nil {
		return nil, err
	}
	// The ordering must be Identity to match the encoding, Identity-H.
	corrections := strings.NewReplacer(
		"/"+gofpdfFontName, "/"+subsetName(f.name, characters),
		"/Ordering (UCS)", "/Ordering (Identity)")
	s = new(Subset)
	for i, body := range bodies {
		object := &s.objects[i]
		switch i {
		case toUnicodeObject:
			object.stream = pdf.Deflate(toUnicode(characters))
		case glyphMapObject, fontFileObject:
			// gofpdf deflates these with the standard library, whose output may
			// change with the version of Go.
			data, err := inflateStream(body)
			if err != nil {
				return nil, err
			}
			if i == fontFileObject {
				object.text = "/Length1 " + strconv.Itoa(len(data))
			} else {
				// gofpdf maps all 65,536 codes, in two bytes each, and every reader inflates them.
				data = data[:2*(1+slices.Max([]rune(" "+characters)))]
			}
			object.stream = pdf.Deflate(data)
		default:
			object.text = corrections.Replace(string(body))
		}
	}
	return s, nil
}

// NumObjects returns how many objects [Subset.WriteObjects] writes.
func (s *Subset) NumObjects() int { return len(s.objects) }

var referenceSyntax = regexp.MustCompile(`\d+ 0 R`)

// WriteObjects writes the subset's objects, numbered from first.
func (s *Subset) WriteObjects(w *pdf.Writer, first pdf.Ref) {
	renumber := func(reference string) string {
		n, _ := strconv.Atoi(strings.Fields(reference)[0]) // the syntax admits only numbers
		return (first + pdf.Ref(n-firstFontObject)).String()
	}
	for i, object := range s.objects {
		if ref := first + pdf.Ref(i); object.stream != nil {
			w.Stream(ref, object.text, object.stream)
		} else {
			w.Object(ref, []byte(referenceSyntax.ReplaceAllStringFunc(object.text, renumber)))
		}
	}
}

// checkGlyphsKept makes sure that a cut font has every character: gofpdf would
// print a blank for a lost one, and say nothing.
func checkGlyphsKept(ttf []byte, characters string, em fixed.Int26_6) error {
	outlines, err := sfnt.Parse(ttf)
	if err != nil {
		return err
	}
	var buffer sfnt.Buffer
	for _, r := range characters {
		glyph, err := outlines.GlyphIndex(&buffer, r)
		if err == nil {
			_, _, err = outlines.GlyphBounds(&buffer, glyph, em, font.HintingNone)
		}
		if err != nil || glyph == 0 {
			return fmt.Errorf("the glyph for %q cannot be copied", r)
		}
	}
	return nil
}

// subsetName returns the font's name behind six letters that tell this subset
// from others, so that merging files does not confuse them.
func subsetName(fontName, characters string) string {
	tag := sha256.Sum256([]byte(fontName + characters))
	for i := range 6 {
		tag[i] = 'A' + tag[i]%26
	}
	return string(tag[:6]) + "+" + fontName
}

// toUnicode returns the map by which readers extract text. gofpdf's is a single
// range of all codes, but a range may vary only in its last byte.
func toUnicode(characters string) []byte {
	b := []byte("/CIDInit /ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def\n" +
		"/CMapName /Adobe-Identity-UCS def /CMapType 2 def\n" +
		"1 begincodespacerange <0000> <FFFF> endcodespacerange\n")
	block := rune(-1)
	for _, r := range characters {
		if r>>8 != block {
			block = r >> 8
			b = fmt.Appendf(b, "1 beginbfrange <%02[1]X00> <%02[1]XFF> <%02[1]X00> endbfrange\n", block)
		}
	}
	return append(b, "endcmap CMapName currentdict /CMap defineresource pop end end"...)
}
