package render_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func TestUsersTextStaysText(t *testing.T) {
	texts := []string{
		`(a) \b )Tj ( \`, "Ñandú İstanbul ığ ß 1,50 €", "Ελληνικά Кириллица",
		"{nb} pages", // gofpdf's alias for the number of pages
		"endstream endobj startxref %deflated", "<b>&amp; /Name [x] 100%",
		"čĊĨĩŜ", // each has a byte that is syntax in a PDF string
	}
	style := render.Style{Size: 12 * pt}
	pdf := pdftest.Open(t, build(t, cardSetup, func(doc *render.Document) {
		for _, text := range append(texts, "Pen\u0303a") {
			doc.Page(func(c *render.Canvas) { c.Text(at(20, 50), text, style) })
		}
	}))
	pdf.Preflight()
	pages := pdf.AllWords()
	for i, want := range append(texts, "Peña") {
		words := pages[i]
		if got := pdftest.Join(words); got != want {
			t.Errorf("%q reads back as %q", want, got)
		}
		if end, width := words[len(words)-1].Right, render.Regular().Width(want, style.Size).In(pt); math.Abs(end-20-width) > 0.02 {
			t.Errorf("%q is %v wide in the PDF, and measures %v", want, end-20, width)
		}
	}
}

// gofpdf panics on the first two of these, and prints a blank for most others.
func TestTextThatWouldNotPrintIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"Bingo 🎱":      "'🎱' (U+1F3B1), an emoji",
		"Pe\xf1a":      "not valid UTF-8",
		"♥\uFE0F":      "an emoji",
		"宾果":           "'宾' (U+5BBE), which the font LiberationSans lacks",
		"two\nlines":   "a line break",
		"a\tb":         "control character",
		"a\u200Bb":     "invisible",
		"Pe\uFFFDa":    "lost in an earlier conversion",
		"בינגו":        "right-to-left",
		"तंबोला":       "join or change places",
		"q\u0301":      "an accent",
		"\xed\xa0\x80": "not valid UTF-8",
	} {
		wantError(t, render.Regular().Check(text), want)
		_, err := render.Regular().Fit(text, 100*mm, pt, 9*pt)
		wantError(t, err, want)
		_, err = attempt(cardSetup, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) { c.Text(at(9, 9), text, render.Style{Size: 9 * pt}) })
		})
		wantError(t, err, want)
	}
}

func TestAlignment(t *testing.T) {
	const size = 80 * pt
	font := render.Bold()
	height := font.CapHeight(size).In(pt)
	width := font.Width("HH", size).In(pt)
	bearing := 5.4 // of an H, on each side
	for _, test := range []struct {
		style     render.Style
		left, top float64
	}{
		{render.Style{}, 150, 100 - height},
		{render.Style{Align: render.Right}, 150 - width, 100 - height},
		{render.Style{Align: render.Centre, Middle: true}, 150 - width/2, 100 - height/2},
	} {
		test.style.Font, test.style.Size = font, size
		got := inked(card(t, func(c *render.Canvas) { c.Text(at(150, 100), "HH", test.style) }).Raster(1, 288))
		if want := box(test.left+bearing, test.top, test.left+width-bearing, test.top+height); !near(got, want, 0.5) {
			t.Errorf("align %d, middle %v: ink is in %v, want %v", test.style.Align, test.style.Middle, got, want)
		}
	}
}

// Each text moves from the last, so rounding must not add up.
func TestALongRunOfTextDoesNotDrift(t *testing.T) {
	const count, step = 400, 2*pt/5 + 40
	words := card(t, func(c *render.Canvas) {
		for i := range render.Length(count) {
			c.Text(render.Point{X: 10*pt + i*step, Y: (20 + 15*(i%10)) * pt}, "1", render.Style{Size: 5 * pt})
		}
	}).Words(1)
	if got, want := words[len(words)-1].Left, (10*pt + (count-1)*step).In(pt); len(words) != count || math.Abs(got-want) > 0.01 {
		t.Errorf("the last of %d words is at %v, want %v", len(words), got, want)
	}
}

var prose = rapid.StringOfN(rapid.RuneFrom([]rune("aiWñ.   \n")), 0, 200, -1)

func lengths(least, most render.Length) *rapid.Generator[render.Length] {
	return rapid.Map(rapid.Int64Range(int64(least), int64(most)), func(n int64) render.Length { return render.Length(n) })
}

func TestFitGivesTheLargestSizeThatFits(t *testing.T) {
	const smallest, largest = 6 * pt, 30 * pt
	font := render.Regular()
	rapid.Check(t, func(t *rapid.T) {
		text, width := font.Printable(prose.Draw(t, "text")), lengths(0, 200*mm).Draw(t, "width")
		size, err := font.Fit(text, width, smallest, largest)
		switch {
		case err != nil && font.Width(text, smallest) < width:
			t.Fatalf("refused though it fits: %v", err)
		case err == nil && (size < smallest || size > largest || font.Width(text, size) > width):
			t.Fatalf("%d does not fit", size)
		case err == nil && size < largest && font.Width(text, size+pt/50) <= width:
			t.Fatalf("a size above %d fits", size)
		}
	})
	_, err := font.Fit(strings.Repeat("n", 500), 100*mm, smallest, largest)
	wantError(t, err, `"`+strings.Repeat("n", 40)+`…" is too long: it has 500 characters and about 84 fit in 100 mm`)
}

func TestWrapAndTruncateKeepWithinTheWidth(t *testing.T) {
	const size = 10 * pt
	font := render.Regular()
	squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
	rapid.Check(t, func(t *rapid.T) {
		text, width := prose.Draw(t, "text"), lengths(2*size, 100*mm).Draw(t, "width")
		lines := font.Wrap(text, size, width)
		if squeeze(strings.Join(lines, "")) != squeeze(text) {
			t.Fatalf("letters were lost in %q", lines)
		}
		short := font.Truncate(font.Printable(text), size, width)
		if !strings.HasPrefix(font.Printable(text), strings.TrimSuffix(short, "...")) {
			t.Fatalf("truncated to %q", short)
		}
		for _, line := range append(lines, short) {
			if font.Width(line, size) > width || font.Check(line) != nil {
				t.Fatalf("%q does not print in the width", line)
			}
		}
	})
	got := font.Wrap("one two three\n\n1,50\u00a0€ each", size, font.Width("one two", size))
	if want := []string{"one two", "three", "", "1,50\u00a0€", "each"}; !slices.Equal(got, want) {
		t.Errorf("wrapped as %q, want %q", got, want)
	}
}

// FuzzText checks that Check foretells whether text prints, and that Printable
// mends any text.
func FuzzText(f *testing.F) {
	for _, seed := range []string{"Peña", "n\u0303", "🎱", "\xff", "a\r\n(", "\u212B\u0301", "e\xff\u0301"} {
		f.Add(seed)
	}
	font := render.Regular()
	f.Fuzz(func(t *testing.T, text string) {
		_, err := attempt(cardSetup, func(doc *render.Document) {
			doc.Page(func(c *render.Canvas) { c.Text(at(9, 9), text, render.Style{Size: 9 * pt}) })
		})
		refusal := font.Check(text)
		if (err == nil) != (refusal == nil) || refusal != nil && !utf8.ValidString(refusal.Error()) {
			t.Errorf("Check says %v, and printing says %v", refusal, err)
		}
		if err := font.Check(font.Printable(text)); err != nil {
			t.Error(err)
		}
	})
}
