package pdfread_test

import (
	"encoding/xml"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil"
)

// releasedFiles returns the path of every PDF that the last release stored.
func releasedFiles(t testing.TB) []string {
	paths, err := filepath.Glob("../../../test/compat/testdata/format1/*/*.pdf")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no stored PDFs: %v", err)
	}
	return paths
}

// A word is one that pdftotext found, with Y measured from the top.
type word struct {
	Text   string  `xml:",chardata"`
	Left   float64 `xml:"xMin,attr"`
	Top    float64 `xml:"yMin,attr"`
	Right  float64 `xml:"xMax,attr"`
	Bottom float64 `xml:"yMax,attr"`
}

func TestTextAgreesWithPoppler(t *testing.T) {
	for _, path := range releasedFiles(t) {
		out, err := exec.CommandContext(t.Context(), testutil.Program(t, "pdftotext"), "-bbox", path, "-").Output()
		if err != nil {
			t.Fatal(err)
		}
		var poppler struct {
			Pages []struct {
				Words []word `xml:"word"`
			} `xml:"body>doc>page"`
		}
		if err := xml.Unmarshal(out, &poppler); err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		doc, err := pdfread.Open(data)
		if err != nil || doc.Pages() != len(poppler.Pages) {
			t.Fatalf("%s: want %d pages: %v", path, len(poppler.Pages), err)
		}
		for i, want := range poppler.Pages {
			page, err := doc.Page(i + 1)
			if err != nil {
				t.Fatalf("%s, page %d: %v", path, i+1, err)
			}
			compareWords(t, path, page, want.Words)
		}
		if err := doc.CheckRest(); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// compareWords wants the same characters, and a word of Poppler's at each end of every text.
func compareWords(t *testing.T, path string, page *pdfread.Page, words []word) {
	var got, want []rune
	for _, w := range words {
		want = append(want, []rune(w.Text)...)
	}
	isAtEdge := func(p pdfread.Point, along pdfread.Point) bool {
		x, y := p.X, page.MediaBox.Max.Y-p.Y
		return slices.ContainsFunc(words, func(w word) bool {
			if along.X == 0 {
				return w.Left <= x && x <= w.Right && min(math.Abs(y-w.Top), math.Abs(y-w.Bottom)) < 0.01
			}
			return w.Top <= y && y <= w.Bottom && min(math.Abs(x-w.Left), math.Abs(x-w.Right)) < 0.01
		})
	}
	for _, text := range page.Texts {
		got = append(got, []rune(strings.Join(strings.Fields(text.Value), ""))...)
		if !isAtEdge(text.At, text.Along) || !strings.HasSuffix(text.Value, " ") && !isAtEdge(text.End(), text.Along) {
			t.Errorf("%s: Poppler has no %q from %v to %v", path, text.Value, text.At, text.End())
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("%s: the characters are\n%s, and Poppler's\n%s", path, string(got), string(want))
	}
}
