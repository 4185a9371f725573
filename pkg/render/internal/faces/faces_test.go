package faces_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/internal/faces"
)

// Each picture is drawn 20 pixels wide, as on a thumbnail, in a cell with a margin.
const side, cell = 20, 26

func thumbnails(t *testing.T) []image.Image {
	t.Helper()
	doc, err := render.NewDocument(render.Setup{Title: "Faces", Paper: render.Paper{Width: cell * render.Length(faces.Count) * render.Pt, Height: 150 * render.Pt}})
	if err != nil {
		t.Fatal(err)
	}
	doc.Page(func(c *render.Canvas) {
		for i := range faces.Count {
			centre := render.Point{X: render.Length(i*cell+cell/2) * render.Pt, Y: cell / 2 * render.Pt}
			c.Within(render.Transform{Origin: centre}, func() { faces.Draw(c, i, side*render.Pt) })
		}
	})
	file, err := doc.Finish()
	if err != nil {
		t.Fatal(err)
	}
	pdf := pdftest.Open(t, file)
	pdf.Preflight()
	page := pdf.Raster(1, 72)
	var all []image.Image
	for i := range faces.Count {
		all = append(all, page.SubImage(image.Rect(i*cell, 0, (i+1)*cell, cell)))
	}
	return all
}

func greyAt(picture image.Image, x, y int) int {
	return int(color.GrayModel.Convert(picture.At(picture.Bounds().Min.X+x, y)).(color.Gray).Y)
}

func TestPicturesDifferInGreyAtThumbnailSize(t *testing.T) {
	const clearly, fewest = 64, side * side / 6
	all := thumbnails(t)
	for i, a := range all {
		for j, b := range all[:i] {
			differing := 0
			for pixel := range cell * cell {
				if d := greyAt(a, pixel%cell, pixel/cell) - greyAt(b, pixel%cell, pixel/cell); max(d, -d) > clearly {
					differing++
				}
			}
			if differing < fewest {
				t.Errorf("pictures %d and %d differ in only %d pixels", j, i, differing)
			}
		}
		for along := range cell {
			if min(greyAt(a, along, 0), greyAt(a, along, cell-1), greyAt(a, 0, along), greyAt(a, cell-1, along)) < 255 {
				t.Errorf("picture %d would run off its tile", i)
			}
		}
	}
}
