package render_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

// The tests' artwork is for cardSetup's page with this bleed: 318 × 218 points in all.
const cardBleed = 9 * pt

// cornerMark is a black box that is 20 points from the top left of the trim, and 60 × 30.
const cornerMark = "0 0 0 1 k 29 159 60 30 re f "

// A design is a PDF of one page, written by hand. Its objects are numbered from 5.
type design struct {
	// catalog, tree and page are further entries of those dictionaries.
	catalog, tree, page, resources, content string
	objects                                 []string
}

func (d design) file() []byte {
	if d.resources != "" {
		d.page += "/Resources<<" + d.resources + ">>"
	}
	if !strings.Contains(d.page, "/Contents") {
		d.page += "/Contents 4 0 R"
	}
	return pdftest.Assemble(slices.Concat([]string{
		"<</Type/Catalog/Pages 2 0 R" + d.catalog + ">>",
		"<</Type/Pages/Count 1/Kids[3 0 R]" + cmp.Or(d.tree, "/MediaBox[0 0 318 218]") + ">>",
		"<</Type/Page/Parent 2 0 R" + d.page + ">>",
		pdftest.Stream("", d.content),
	}, d.objects)...)
}

func form(entries, content string) string {
	return pdftest.Stream("/Subtype/Form/BBox[0 0 318 218]"+entries, content)
}

// pixel returns an image of one pixel.
func pixel(entries, data string) string {
	return pdftest.Stream("/Subtype/Image/Width 1/Height 1"+entries, data)
}

func fitToCard(t testing.TB, file []byte) render.FittedArtwork {
	t.Helper()
	artwork, err := render.ParseArtwork(file)
	if err != nil {
		t.Fatal(err)
	}
	fitted, err := artwork.Fit(cardSetup.Paper, cardBleed)
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

// onCard returns a page that artwork fills, bleed and all, with a red dashed pen
// and a red fill set before it, and what after draws on top.
func onCard(t testing.TB, artwork render.FittedArtwork, after ...func(*render.Canvas)) []byte {
	t.Helper()
	setup := cardSetup
	setup.Bleed = cardBleed
	return build(t, setup, func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) {
			offPage := rect(-100, -100, 1, 1)
			c.Fill(offPage, red)
			c.Stroke(offPage, render.Pen{Width: 7 * pt, Colour: red, Dash: 9 * pt, Round: true})
			c.Artwork(render.Point{}, setup.Paper.Rect().Inset(-cardBleed), artwork)
			for _, draw := range after {
				draw(c)
			}
		})
	})
}

// onCards returns a page for each file of artwork.
func onCards(t testing.TB, files ...[]byte) []byte {
	t.Helper()
	setup := cardSetup
	setup.Bleed = cardBleed
	return build(t, setup, func(doc *render.Document) {
		for _, file := range files {
			doc.Page(func(c *render.Canvas) {
				c.Artwork(render.Point{}, setup.Paper.Rect().Inset(-cardBleed), fitToCard(t, file))
			})
		}
	})
}

// convert runs a program whose arguments name the files IN and OUT, and returns the latter.
func convert(t testing.TB, in []byte, program string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), testutil.Program(t, program), args...)
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "IN"), in, 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v: %s", program, err, output)
	}
	return must(os.ReadFile(filepath.Join(command.Dir, "OUT")))
}
