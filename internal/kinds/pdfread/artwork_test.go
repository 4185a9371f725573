package pdfread_test

import (
	"bytes"
	"crypto/sha256"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

// withArtwork has one page, with artwork /X0 for a piece of 200 × 100 points with
// 9 of bleed, and a form /X1 that places it upside down with its bleed cut to 4.
func withArtwork(t testing.TB) (file []byte, source pdfread.Source) {
	t.Helper()
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(image.Rect(0, 0, 218, 118)), nil); err != nil {
		t.Fatal(err)
	}
	artwork, err := render.ParseArtwork(picture.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	piece := render.Paper{Width: 200 * render.Pt, Height: 100 * render.Pt}
	fitted, err := artwork.Fit(piece, 9*render.Pt)
	if err != nil {
		t.Fatal(err)
	}
	return draw(t, func(doc *render.Document, c *render.Canvas) {
		form := doc.Form(func(c *render.Canvas) { c.Artwork(render.Point{}, piece.Rect().Inset(-4*render.Pt), fitted) })
		c.Within(render.Transform{Origin: render.Point{X: 300 * render.Pt, Y: render.A4.Height}, Degrees: 180}, func() {
			c.Place(render.Point{}, form)
		})
	}), sha256.Sum256(picture.Bytes())
}

func TestArtworkIsOneShapeWithItsPlaceAndSource(t *testing.T) {
	file, source := withArtwork(t)
	page, err := readAll(file)
	if err != nil {
		t.Fatal(err)
	}
	want := []pdfread.Shape{{
		Paint: pdfread.Artwork, Source: &source, Bounds: rect(96, -4, 304, 104),
		Points: []pdfread.Point{{X: 309, Y: 109}, {X: 91, Y: 109}, {X: 91, Y: -9}, {X: 309, Y: -9}},
	}}
	if diff := cmp.Diff(want, page.Shapes, cmpopts.EquateApprox(0, 0.01)); diff != "" {
		t.Errorf("the page differs (-want +got):\n%s", diff)
	}
}

func TestOnlyArtworkMayBeClipped(t *testing.T) {
	file, _ := withArtwork(t)
	const clip = "q 0 0 9 9 re W n "
	for content, want := range map[string]string{
		clip + "0 0 0 1 k 0 0 5 5 re f Q":      "clips something other than artwork",
		clip + "BT ET Q":                       "clips something other than artwork",
		clip + "/X1 Do Q":                      "clips something other than artwork",
		clip + clip + "/X0 Do Q Q":             "clips something other than artwork",
		"0 0 9 9 re W n":                       "stops in the middle",
		"0 0 9 9 re n":                         "out of place",
		"q 0 0 9 9 re W f Q":                   "out of place",
		"q 0 0 9 9 re 1 1 2 2 re W n /X0 Do Q": "other than a rectangle",
		"q 0 0 m 9 9 l 0 9 l h W n /X0 Do Q":   "other than a rectangle",
		"/X0 Do":                               "without clipping it",
		clip + "-1 0 0 1 1 0 cm /X0 Do Q":      "mirrored",
		clip + "1 0 0 1 50 0 cm /X0 Do Q":      "clipped away",
	} {
		wantError(t, withContent(t, file, content), content, want)
	}
}

func TestChangedArtworkIsRefused(t *testing.T) {
	file, _ := withArtwork(t)
	for _, c := range []struct{ old, replacement, want string }{
		{"\xFF\xDA", "\xFF\xDB", "does not match its checksum"},
		{"/Decode[1 0]", "/Decode[0 1]", "does not match its checksum"},
		{"/Objects 1", "/Objects 9999", "its objects are missing"},
		{"/Source<", "/Source<00", "does not name its source"},
		{"/Tirada_Artwork", "/Matrix[9 0 0 9 0 0]/Tirada_Artwork", `the key "/Matrix"`},
		{"/Tirada_Artwork", "/Other", `the key "/Other"`},
		{"cm/A Do", "cm/A Do 0 0 1 1 re f", "damaged"},
	} {
		edited := pdftest.Edit(t, file, func(dictionary, data *string) {
			*dictionary, *data = strings.Replace(*dictionary, c.old, c.replacement, 1), strings.Replace(*data, c.old, c.replacement, 1)
		})
		wantError(t, edited, c.replacement, c.want)
		if c.replacement != "/Other" {
			wantError(t, withContent(t, edited, ""), c.replacement+", never drawn", c.want)
		}
	}
}
