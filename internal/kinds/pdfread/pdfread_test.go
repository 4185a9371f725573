package pdfread_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

func draw(t testing.TB, page func(*render.Document, *render.Canvas)) []byte {
	t.Helper()
	doc, err := render.NewDocument(render.Setup{Title: "Test", Paper: render.A4, Condition: render.FOGRA39})
	if err != nil {
		t.Fatal(err)
	}
	doc.Page(func(c *render.Canvas) { page(doc, c) })
	file, err := doc.Finish()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// sample has one page, the font /F0 with "012", and forms /X0 to /X7. The first is a
// square of 10 points below its origin, and each other places the one before 8 times.
func sample(t testing.TB) []byte {
	return draw(t, func(doc *render.Document, c *render.Canvas) {
		form := doc.Shapes(func(c *render.Canvas) { c.Fill(render.Rect{W: 10 * render.Pt, H: 10 * render.Pt}, render.Black) })
		c.Place(render.Point{}, form)
		c.Text(render.Point{}, "012", render.Style{Size: 10 * render.Pt})
		for range 7 {
			form = doc.Shapes(func(c *render.Canvas) {
				for range 8 {
					c.Place(render.Point{}, form)
				}
			})
		}
	})
}

func withContent(t testing.TB, file []byte, content string) []byte {
	return pdftest.EditPage(t, file, 1, func(string) string { return content })
}

// readAll reads a whole file, and returns its last page.
func readAll(file []byte) (page *pdfread.Page, err error) {
	doc, err := pdfread.Open(file)
	if err != nil {
		return nil, err
	}
	for number := 1; number <= doc.Pages(); number++ {
		if page, err = doc.Page(number); err != nil {
			return nil, err
		}
	}
	return page, doc.CheckRest()
}

func wantError(t *testing.T, file []byte, cause, want string) {
	t.Helper()
	if _, err := readAll(file); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.60q gives the error %v, want %q", cause, err, want)
	}
}

func rect(left, bottom, right, top float64) pdfread.Rect {
	return pdfread.Rect{Min: pdfread.Point{X: left, Y: bottom}, Max: pdfread.Point{X: right, Y: top}}
}

func TestMarksAreReadWhereTheyPrint(t *testing.T) {
	page, err := readAll(withContent(t, sample(t), `
		q 0 2 -2 0 100 200 cm /X0 Do
		0 1 0 0 k BT /F0 10 Tf 5 0 Td <00300031> Tj [(\000\062) -100 <0030> -300 <0031>] TJ ET Q % a comment
		1 0 0 0 K 2 w [3] 0 d 1 2 m 3 9 4 9 5 2 c S`))
	if err != nil {
		t.Fatal(err)
	}
	const digit = 11.12 // wide, at 20 points
	text := func(value string, y, width float64, order int) pdfread.Text {
		return pdfread.Text{Value: value, At: pdfread.Point{X: 100, Y: y}, Along: pdfread.Point{Y: 1}, Width: width, Size: 20, Colour: pdfread.Colour{M: 1}, Order: order}
	}
	want := pdfread.Drawing{
		Texts: []pdfread.Text{text("01", 210, 2*digit, 1), text("20", 210+2*digit, 2*digit+2, 2), text("1", 210+4*digit+8, digit, 3)},
		Shapes: []pdfread.Shape{
			{Paint: pdfread.Fill, Colour: pdfread.Black, Bounds: rect(100, 200, 120, 220)},
			{Paint: pdfread.Stroke, Curved: true, Dashed: true, LineWidth: 2, Colour: pdfread.Colour{C: 1}, Bounds: rect(1, 2, 5, 9), Order: 4},
		},
	}
	if diff := cmp.Diff(want, page.Drawing, cmpopts.EquateApprox(0, 1e-9), cmpopts.IgnoreUnexported(want),
		cmpopts.IgnoreFields(pdfread.Text{}, "Font"), cmpopts.IgnoreFields(pdfread.Shape{}, "Points")); diff != "" {
		t.Errorf("the page differs (-want +got):\n%s", diff)
	}
	if !page.Shapes[0].IsRect() || page.Shapes[1].IsRect() {
		t.Errorf("only the first of %+v is a rectangle", page.Shapes)
	}
}

func TestContentThatCannotBeVouchedForIsRefused(t *testing.T) {
	const text = "0 0 0 1 k BT /F0 10 Tf "
	file := sample(t)
	for content, want := range map[string]string{
		text + "3 Tr <0030> Tj ET":            `the operator "Tr"`,
		"0 0 9 9 re W* n":                     `the operator "W*"`,
		"\x00\x00\x00":                        "the operator",
		"1 2 Td":                              "out of place",
		"1 2 3 cm":                            "wrong operands",
		"1 2 3 4 5 6 7 cm":                    "damaged",
		"1.2.3 w":                             "damaged",
		text + "<003> Tj ET":                  "damaged",
		text + "(0) Tj ET":                    "damaged",
		text + "(\x000":                       "stops in the middle",
		text + "<0039> Tj ET":                 "'9' would not print",
		text + "-1 0 0 1 0 0 Tm <0030> Tj ET": "mirrored",
		"BT /F0 10 Tf <0030> Tj ET":           "has not set",
		"0 0 9 9 re f":                        "has not set",
		"0 0 0 2 k":                           "out of range",
		"q":                                   "stops in the middle",
		"Q":                                   "has not saved",
		"/X99 Do":                             "not among its resources",
		"/F9 10 Tf":                           "not among its resources",
		strings.Repeat("q ", 29):              "too many graphics states",
		"/X7 Do":                              "it draws more than",
		strings.Repeat("/X4 Do ", 400):        "it draws more than",
		strings.Repeat(" ", 96<<20+1):         "a stream is larger",
		strings.Repeat("[", 1<<20) + " 0 d":   "damaged",
	} {
		wantError(t, withContent(t, file, content), content, want)
	}
}

func TestObjectsThatCannotBeVouchedForAreRefused(t *testing.T) {
	file := sample(t)
	for _, c := range []struct{ old, replacement, want string }{
		{`/Contents`, "/Rotate 90/Contents", `the key "/Rotate"`},
		{`/Contents`, "/Annots[]/Contents", `the key "/Annots"`},
		{`/Contents \d+`, "/Contents 999", "object 999 is missing"},
		{`/Contents \d+`, "/Contents 1", "object 1"},
		{`/Count 1`, "/Count 2", "a branch counts 2 pages and has 1"},
		{`/Kids\[\d+`, "/Kids[1", "too deep"},
		{`/BBox ?\[[^]]*]`, "/BBox[0 0 1 1]", "is clipped"},
		{`/BBox`, "/Matrix[2 0 0 2 0 0]/BBox", `the key "/Matrix"`},
		{`/FlateDecode`, "/LZWDecode", "the filter"},
		{`/Identity-H`, "/Identity-V", "not of the kind"},
		{`556`, "600", "it is set 600 wide"},
	} {
		wantError(t, pdftest.Edit(t, file, func(dictionary, _ *string) {
			*dictionary = regexp.MustCompile(c.old).ReplaceAllString(*dictionary, c.replacement)
		}), c.replacement, c.want)
	}
	wantError(t, pdftest.Edit(t, file, func(_, data *string) {
		// Only a font's map from codes to glyphs starts with no glyph for many codes.
		if len(*data) >= 2*'2' && strings.HasPrefix(*data, strings.Repeat("\x00", 2*' ')) {
			*data = (*data)[:2*'0'] + (*data)[2*'1':][:2] + (*data)[2*'1':]
		}
	}), "a 0 that prints as 1", "its code selects another glyph")

	form := regexp.MustCompile(`/X0 (\d+) 0 R.*/X1 (\d+) 0 R`).FindSubmatch(file)
	wantError(t, pdftest.Edit(t, withContent(t, file, "/X1 Do"), func(dictionary, _ *string) {
		*dictionary = strings.ReplaceAll(*dictionary, "/X0 "+string(form[1]), "/X0 "+string(form[2]))
	}), "a form that places itself", "too deep")
}

func TestDamageAnywhereIsFound(t *testing.T) {
	// It has a logo, whose samples no page's reading looks at.
	file, err := os.ReadFile("../../../test/compat/testdata/format1/books/batch-000002.pdf")
	if err != nil {
		t.Fatal(err)
	}
	const block = 128
	for at := 0; at < len(file); at += block {
		zeroed := slices.Clone(file)
		clear(zeroed[at:min(at+block, len(file))])
		if !bytes.Equal(zeroed, file) {
			wantError(t, zeroed, fmt.Sprint("zeros at ", at), "")
		}
		wantError(t, file[:at], fmt.Sprint("an end at ", at), "")
	}
	wantError(t, append(slices.Clone(file), "9 0 obj\n<<>>\nendobj\n"...), "an added object", "its end is missing")
}

// A character that prints and cannot be read back would fail a customer's order.
func TestEveryPrintableCharacterIsReadBack(t *testing.T) {
	for _, font := range []*render.Font{render.Regular().WithFallback(), render.Bold().WithFallback()} {
		var characters []string
		for r := rune(' '); r <= 0xFFFF; r++ {
			if font.Check(string(r)) == nil {
				characters = append(characters, string(r))
			}
		}
		page, err := readAll(draw(t, func(_ *render.Document, c *render.Canvas) {
			for _, character := range characters {
				c.Text(render.Point{}, character, render.Style{Font: font, Size: render.Pt})
			}
		}))
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range page.Texts {
			if want := font.Printable(characters[i]); text.Value != want {
				t.Fatalf("%+q is read as %+q", want, text.Value)
			}
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		before := slices.Clone(file)
		if page, err := readAll(file); (page == nil && err == nil) || !bytes.Equal(file, before) {
			t.Error("reading gave neither a page nor an error, or changed the file")
		}
	})
}

// FuzzContent reaches past the checksum, which stops most changes to a file.
func FuzzContent(f *testing.F) {
	file := sample(f)
	f.Add(`q 0 1 -1 0 9 9 cm /X1 Do 0 0 0 1 k BT /F0 9 Tf 1 2 Td (\0000) Tj [<0031> -300 (\000\062)] TJ ET Q`)
	f.Add("0 0 0 1 K 1 w [] 0 d 0 J 1 2 m 3 4 l 1 2 3 4 5 6 c h 0 0 1 1 re S")
	f.Fuzz(func(t *testing.T, content string) {
		page, err := readAll(withContent(t, file, content+" "))
		if err != nil {
			return
		}
		for _, text := range page.Texts {
			if text.Value == "" || strings.Trim(text.Value, "012") != "" {
				t.Errorf("%q is read, and the font has only 0, 1 and 2", text.Value)
			}
		}
	})
}

func TestAFormKnownFromAnotherFileIsReadAgainIfAnyByteDiffers(t *testing.T) {
	withBox := func(width render.Length) []byte {
		return draw(t, func(d *render.Document, c *render.Canvas) {
			c.Place(render.Point{}, d.Shapes(func(c *render.Canvas) { c.Fill(render.Rect{W: width, H: render.Pt}, render.Black) }))
		})
	}
	for _, width := range []render.Length{7, 7, 8} {
		page, err := readAll(withBox(width * render.Pt))
		if err != nil || len(page.Shapes) != 1 || page.Shapes[0].Bounds.Width() != float64(width) {
			t.Fatalf("a box %d wide reads as %+v, with the error %v", width, page, err)
		}
	}
	wantError(t, bytes.Replace(withBox(7*render.Pt), []byte("7 1 re"), []byte("8 1 re"), 1), "a changed form", "damaged")
	wantError(t, bytes.Replace(withBox(7*render.Pt), []byte("/BBox[-"), []byte("/BBox[ "), 1), "a changed box", "clipped")
}
