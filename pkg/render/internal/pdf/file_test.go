package pdf_test

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A stubFont is that many objects, each of which refers to the first.
type stubFont int

func (f stubFont) NumObjects() int { return int(f) }

func (f stubFont) WriteObjects(w *pdf.Writer, first pdf.Ref) {
	for i := range pdf.Ref(f) {
		w.Object(first+i, fmt.Appendf(nil, "<</First %v>>", first))
	}
}

// Readers repair a wrong cross-reference table, often in silence.
func TestEveryObjectIsWhereTheTableSays(t *testing.T) {
	entrySyntax := regexp.MustCompile(`(\d{10}) 00000 n \n`)
	content := pdf.Deflate([]byte("/X1 Do"))
	for _, test := range []struct{ pages, branches int }{{1, 1}, {1000, 1}, {1001, 2}} {
		file := pdf.File{
			Fonts:    []pdf.Font{stubFont(2), stubFont(3)},
			XObjects: []pdf.XObject{pdf.Image{Samples: content}, pdf.Form{Content: content, XObjects: []int{0}}},
		}
		for range test.pages {
			file.Pages = append(file.Pages, content)
		}
		data := file.Bytes()

		const inEveryFile, fontObjects = 5, 2 + 3
		entries := entrySyntax.FindAllSubmatch(data, -1)
		if want := inEveryFile + fontObjects + len(file.XObjects) + 2*test.pages + test.branches; len(entries) != want {
			t.Errorf("%d pages: got %d objects, want %d", test.pages, len(entries), want)
		}
		for i, entry := range entries {
			offset, err := strconv.Atoi(string(entry[1]))
			if err != nil || !bytes.HasPrefix(data[offset:], fmt.Appendf(nil, "%d 0 obj\n", i+1)) {
				t.Fatalf("%d pages: object %d is not at %s", test.pages, i+1, entry[1])
			}
		}
	}
}

func TestAppendHundredthsAgreesWithStrconv(t *testing.T) {
	for n := int64(-110_000); n <= 110_000; n++ {
		want := strconv.FormatFloat(float64(n)/100, 'f', -1, 64) + " "
		if got := string(pdf.AppendHundredths(nil, n)); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
