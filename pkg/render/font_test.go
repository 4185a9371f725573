package render_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"testing"
	"unicode"

	"github.com/jung-kurt/gofpdf"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func TestAUsersFontPrintsItsOwnGlyphs(t *testing.T) {
	font := must(render.ParseFont(gomono.TTF))
	if got := font.Width("iii", 10*pt); got != 18*pt {
		t.Errorf("iii is %v wide", got)
	}
	// pdftotext cannot see a blank or a wrong glyph, so look at each one. The
	// second text must not be given the subset of the first.
	for _, texts := range [][2]string{{"_", "¯"}, {".", "Ї"}} {
		var tops [2]float64
		for i, text := range texts {
			pdf := card(t, func(c *render.Canvas) { c.Text(at(50, 150), text, render.Style{Font: font, Size: 100 * pt}) })
			tops[i] = inked(pdf.Raster(1, 72)).Top
		}
		if tops[0] < 125 || tops[0] > 160 || tops[1] > 85 {
			t.Errorf("%q have their tops at %v, on a baseline at 150", texts, tops)
		}
	}
}

func TestEveryCharacterThatPassesCheckLeavesInk(t *testing.T) {
	const columns, step = 70, 24
	font := render.Regular().WithFallback()
	var characters []rune
	for r := range rune(0x10000) {
		if font.Check(string(r)) == nil {
			characters = append(characters, r)
		}
	}
	if len(characters) < 4000 {
		t.Fatalf("only %d characters pass", len(characters))
	}
	setup := render.Setup{Title: "All", Paper: render.Paper{Width: columns * step * pt, Height: columns * step * pt}}
	pdf := pdftest.Open(t, build(t, setup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			for i, r := range characters {
				cell := rect(render.Length(i%columns*step), render.Length(i/columns*step), step, step)
				c.Text(cell.Centre(), string(r), render.Style{Font: font, Size: 12 * pt, Align: render.Centre, Middle: true})
			}
		})
	}))
	pdf.Preflight()
	picture := pdf.Raster(1, 72)
	const oghamSpace, brailleBlank = '\u1680', '\u2800' // a line, and no dots
	for i, r := range characters {
		x, y := float64(i%columns*step), float64(i/columns*step)
		if blank := picture.Darkness(box(x, y, x+step, y+step)) == 0; blank != (unicode.IsSpace(r) && r != oghamSpace || r == brailleBlank) {
			t.Errorf("%q (%U): blank is %v", r, r, blank)
		}
	}
}

// smallFont has few glyphs, so that damage at random is likely to matter.
func smallFont() []byte { return gofpdf.UTF8CutFont(bytes.Clone(goregular.TTF), fontSample) }

const fontSample = " 019AHaé"

func TestPrintableCopesWithAFontThatHasNoPunctuation(t *testing.T) {
	font := must(render.ParseFont(smallFont()))
	if got := font.Printable("A\tZa"); got != "A a" {
		t.Errorf("got %q", got)
	}
	if got := font.Truncate("0000", 10*pt, font.Width("00", 10*pt)); got != "00" {
		t.Errorf("truncated to %q", got)
	}
}

// table returns a table of a font, to be changed in place.
func table(ttf []byte, name string) []byte {
	_, record, _ := bytes.Cut(ttf, []byte(name))
	return ttf[binary.BigEndian.Uint32(record[4:]):][:binary.BigEndian.Uint32(record[8:])]
}

func TestBadFontsAreRefused(t *testing.T) {
	changed := func(change func(ttf []byte)) []byte {
		ttf := bytes.Clone(goregular.TTF)
		change(ttf)
		return ttf
	}
	without := func(name string) []byte {
		return changed(func(ttf []byte) { ttf[bytes.Index(ttf, []byte(name))+3]++ })
	}
	for _, test := range []struct {
		ttf  []byte
		want string
	}{
		{nil, "not a font"},
		{[]byte("OTTO...."), "cut short"},
		{[]byte("ttcf...."), "a collection"},
		{[]byte("wOF2...."), "a web font"},
		{goregular.TTF[:4], "cut short"},
		{goregular.TTF[:len(goregular.TTF)/2], "cut short"},
		{make([]byte, render.MaxFontBytes+1), "larger than 32 MiB"},
		{without("glyf"), "no TrueType outlines"},
		{without("loca"), "no loca table"},
		{changed(func(ttf []byte) { table(ttf, "OS/2")[9] = 2 }), "forbid embedding"},
		{changed(func(ttf []byte) { table(ttf, "head")[51] = 7 }), "unknown format"},
		{changed(func(ttf []byte) { clear(table(ttf, "head")[18:20]) }), "damaged"},
		{changed(func(ttf []byte) { table(ttf, "name")[1] = 1 }), "table of names"},
		{changed(func(ttf []byte) { clear(table(ttf, "cmap")[2:4]) }), "no Unicode character map"},
		// A first glyph that is made of itself would overflow gofpdf's stack.
		{changed(func(ttf []byte) {
			copy(table(ttf, "glyf"), "\xFF\xFF\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00")
		}), "damaged"},
	} {
		_, err := render.ParseFont(test.ttf)
		wantError(t, err, test.want)
	}
}

// printsOrIsRefused fails if a font is accepted and then cannot print text that
// it has passed. It reports whether the font was accepted.
func printsOrIsRefused(t *testing.T, ttf []byte) bool {
	t.Helper()
	font, err := render.ParseFont(ttf)
	if err != nil {
		return false
	}
	build(t, cardSetup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			for _, r := range fontSample {
				if font.Check(string(r)) == nil {
					c.Text(at(9, 9), string(r), render.Style{Font: font, Size: 9 * pt, Middle: true})
				}
			}
		})
	})
	return true
}

func TestDamagedFontsPrintOrAreRefused(t *testing.T) {
	trials := 100
	if testutil.Long() {
		trials = 5000
	}
	sound, random, accepted := smallFont(), rand.New(rand.NewPCG(3, 4)), 0
	names := []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"}
	for range trials {
		ttf := bytes.Clone(sound)
		part := table(ttf, names[random.IntN(len(names))])
		for range 3 {
			part[random.IntN(min(len(part), 200))] = []byte{0, 1, 0x7F, 0xFF}[random.IntN(4)]
		}
		if printsOrIsRefused(t, ttf) {
			accepted++
		}
	}
	if accepted == 0 || accepted == trials {
		t.Errorf("%d of %d were accepted, so the damage tests little", accepted, trials)
	}
}

func FuzzParseFont(f *testing.F) {
	f.Add(smallFont())
	f.Add(openTypeFont())
	f.Fuzz(func(t *testing.T, ttf []byte) { printsOrIsRefused(t, ttf) })
}
