package render_test

import (
	"bytes"
	"testing"

	"github.com/tirada/tirada/pkg/render"
)

func TestSignsPrintFromTheFallbackFont(t *testing.T) {
	const text = "₹50 or 20₺ or ₽₽"
	for _, primary := range []*render.Font{render.Regular(), render.Bold()} {
		wantError(t, primary.Check(text), "lacks")
		font := primary.WithFallback()
		pdf := card(t, func(c *render.Canvas) {
			c.Text(at(280, 100), text, render.Style{Font: font, Size: 30 * pt, Align: render.Right})
		})
		pdf.Preflight()
		// Poppler starts a word where the font changes.
		if got := pdf.Text(1); got != "₹ 50 or 20 ₺ or ₽₽" || len(pdf.Fonts()) != 2 {
			t.Errorf("the page reads %q in %+v", got, pdf.Fonts())
		}
		// A sign is at each end, so this also sees that they have ink.
		left := 280 - float64(font.Width(text, 30*pt))/float64(pt)
		if ink := inked(pdf.Raster(1, 144)); !near(ink, box(left, 79, 280, 100), 2.5) {
			t.Errorf("ink is in %v, want it from %.1f to 280 and as tall as the digits", ink, left)
		}
	}
}

func TestAFallbackThatIsNotNeededChangesNoByte(t *testing.T) {
	printed := func(font *render.Font) []byte {
		return build(t, cardSetup, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) {
				c.Text(at(9, 50), "Peña, 2 € or £1", render.Style{Font: font, Size: 9 * pt})
				c.Text(at(9, 90), "Лото", render.Style{Font: render.Bold(), Size: 9 * pt})
			})
		})
	}
	if !bytes.Equal(printed(render.Bold()), printed(render.Bold().WithFallback())) {
		t.Error("the files differ")
	}
}

// Text is checked in one weight and may be printed in the other.
func TestBothWeightsHaveTheSameCharacters(t *testing.T) {
	for _, pair := range [][2]*render.Font{{render.Regular(), render.Bold()}, {render.Regular().WithFallback(), render.Bold().WithFallback()}} {
		for r := range rune(0x10000) {
			if regular, bold := pair[0].Printable(string(r)), pair[1].Printable(string(r)); regular != bold {
				t.Errorf("%U prints as %q, and in bold as %q", r, regular, bold)
			}
		}
	}
}

func TestTheFallbackFontAdmitsNothingThatWouldPrintWrongly(t *testing.T) {
	// DejaVu Sans has glyphs for all but the last.
	for text, want := range map[string]string{"لوتو": "right-to-left", "😀": "emoji", "\uEF00": "lacks", "康": "lacks"} {
		wantError(t, render.Bold().WithFallback().Check(text), want)
	}
}
