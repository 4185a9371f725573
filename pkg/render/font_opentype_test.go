package render_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

// openTypeFont has PostScript outlines.
func openTypeFont() []byte { return must(os.ReadFile("../../examples/fonts/LeagueSpartan-Bold.otf")) }

func TestPostScriptOutlinesPrintAsTheFontDrawsThem(t *testing.T) {
	const text, inWinAnsi = "Sgé8&", "Sg\xE98&"
	t.Parallel()
	otf := openTypeFont()
	font := must(render.ParseFont(otf))
	file := build(t, cardSetup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			for i, r := range []rune(text) {
				c.Text(at(5+55*render.Length(i), 130), string(r), render.Style{Font: font, Size: 90 * pt})
			}
		})
	})
	pdf := pdftest.Open(t, file)
	pdf.Preflight()
	if got := strings.Join(strings.Fields(pdf.Text(1)), ""); got != text || !font.PostScriptOutlines() {
		t.Errorf("Poppler reads %q", got)
	}
	if _, err := must(pdfread.Open(file)).Page(1); err != nil {
		t.Error(err)
	}
	// Here Poppler is given the whole font file, and reads the outlines itself.
	original := design{
		tree: "/MediaBox[0 0 300 200]", content: "0 0 0 1 k BT/F 90 Tf -50 70 Td", objects: []string{pdftest.Stream("/Subtype/OpenType", string(otf))},
		resources: "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/A/Encoding/WinAnsiEncoding/FontDescriptor<</FontName/A/Flags 32/FontFile3 5 0 R>>>>>>",
	}
	for _, code := range []byte(inWinAnsi) {
		original.content += fmt.Sprintf(" 55 0 Td<%X>Tj", code)
	}
	original.content += " ET"
	// A pixel is two thousandths of the size. An edge that is off by one would give 0.07.
	if by, where := pdf.Raster(1, 400).Difference(pdftest.Open(t, original.file()).Raster(1, 400)); by > 0.06 {
		t.Errorf("the outlines differ by %.3f at %v", by, where)
	}
}

func TestBadOpenTypeFontsAreRefused(t *testing.T) {
	changed := func(change func(otf []byte)) []byte {
		otf := openTypeFont()
		change(otf)
		return otf
	}
	for _, test := range []struct {
		otf  []byte
		want string
	}{
		{changed(func(otf []byte) { table(otf, "OS/2")[9] = 2 }), "forbid embedding"},
		{changed(func(otf []byte) { table(otf, "OS/2")[8] = 1 }), "forbid embedding"},
		{bytes.Replace(openTypeFont(), []byte("CFF "), []byte("CFF2"), 1), "use one of the family's static"},
		{bytes.Replace(openTypeFont(), []byte("CFF "), []byte("CFG "), 1), "no CFF table"},
		{changed(func(otf []byte) { clear(table(otf, "CFF ")[4:60]) }), "damaged"},
	} {
		_, err := render.ParseFont(test.otf)
		wantError(t, err, test.want)
	}
}

func TestDamagedOpenTypeFontsPrintOrAreRefused(t *testing.T) {
	trials := 10
	if testutil.Long() {
		trials = 1000
	}
	random, accepted := rand.New(rand.NewPCG(5, 6)), 0
	for range trials {
		otf := openTypeFont()
		outlines := table(otf, "CFF ")
		for range 2 {
			outlines[random.IntN(len(outlines))] = byte(random.IntN(256))
		}
		if printsOrIsRefused(t, otf) {
			accepted++
		}
	}
	if accepted == 0 {
		t.Error("none was accepted, so the damage tests little")
	}
}

func TestALetterWithABlankGlyphIsLacking(t *testing.T) {
	ttf := smallFont()
	// The glyph before the last takes up the last one's outline, which is then empty.
	offsets := table(ttf, "loca")
	copy(offsets[len(offsets)-4:], offsets[len(offsets)-2:])
	wantError(t, must(render.ParseFont(ttf)).Check(fontSample), "lacks")
}
