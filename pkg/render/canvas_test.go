package render_test

import (
	"math"
	"testing"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/render"
)

// Each drawing is measured on a raster: where its ink lies, and how much there is.
func TestShapesFallWhereTheyAreDrawn(t *testing.T) {
	fill := func(shape render.Shape) func(*render.Canvas) {
		return func(c *render.Canvas) { c.Fill(shape, render.Black) }
	}
	line := func(pen render.Pen) func(*render.Canvas) {
		return func(c *render.Canvas) { c.Line(at(50, 50), at(150, 50), pen) }
	}
	within := func(transform render.Transform) func(*render.Canvas) {
		return func(c *render.Canvas) { c.Within(transform, func() { c.Fill(rect(0, 0, 60, 20), render.Black) }) }
	}
	triangle := render.Polyline{at(20, 20), at(120, 20), at(20, 120), at(20, 20)}
	for _, test := range []struct {
		name   string
		draw   func(*render.Canvas)
		bounds pdftest.Box
		area   float64
	}{
		{"rectangle", fill(rect(20, 30, 100, 50)), box(20, 30, 120, 80), 5000},
		{"rounded", fill(render.RoundedRect{Rect: rect(20, 30, 100, 50), Radius: 20 * pt}), box(20, 30, 120, 80), 5000 - (4-math.Pi)*400},
		{"too rounded", fill(render.RoundedRect{Rect: rect(20, 30, 50, 50), Radius: 99 * pt}), box(20, 30, 70, 80), math.Pi * 625},
		{"circle", fill(render.Capsule{From: at(99, 99), To: at(99, 99), Radius: 40 * pt}), box(59, 59, 139, 139), math.Pi * 1600},
		{"capsule", fill(render.Capsule{From: at(120, 40), To: at(40, 100), Radius: 20 * pt}), box(20, 20, 140, 120), 4000 + math.Pi*400},
		{"triangle", fill(triangle), box(20, 20, 120, 120), 5000},
		{"bars", func(c *render.Canvas) { c.FillRects(render.Black, rect(10, 10, 20, 50), rect(50, 10, 20, 50)) }, box(10, 10, 70, 60), 2000},
		{"outline", func(c *render.Canvas) { c.Stroke(rect(20, 20, 100, 100), render.Pen{Width: 20 * pt}) }, box(10, 10, 130, 130), 8000},
		{"line", line(render.Pen{Width: 20 * pt}), box(50, 40, 150, 60), 2000},
		{"round line", line(render.Pen{Width: 20 * pt, Round: true}), box(40, 40, 160, 60), 2000 + math.Pi*100},
		{"dashes", line(render.Pen{Width: 40 * pt, Dash: 20 * pt}), box(50, 30, 150, 70), 2400},
		{"dashes and gaps", line(render.Pen{Width: 40 * pt, Dash: 20 * pt, Gap: 30 * pt}), box(50, 30, 120, 70), 1600},
		{"turned", within(render.Transform{Origin: at(100, 100), Degrees: 90}), box(100, 40, 120, 100), 1200},
		{"scaled", within(render.Transform{Origin: at(100, 100), Scale: 2}), box(100, 100, 220, 140), 4800},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			const solid = 0.873 // the darkness of black ink
			picture := card(t, test.draw).Raster(1, 288)
			bounds, area := inked(picture), picture.Darkness(box(0, 0, 300, 200))*300*200/solid
			if !near(bounds, test.bounds, 0.6) || math.Abs(area/test.area-1) > 0.04 {
				t.Errorf("ink covers %.0f in %v, want %.0f in %v", area, bounds, test.area, test.bounds)
			}
		})
	}
}

// A canvas leaves out settings that it believes to hold, so a wrong belief
// shows as a difference from the same marks drawn plainly.
func TestFormsLabelsAndTransformsLeaveNoStateBehind(t *testing.T) {
	big, small := render.Style{Font: render.Bold(), Size: 30 * pt, Colour: red}, render.Style{Size: 12 * pt}
	marks := func(c *render.Canvas, x render.Length, style render.Style) {
		c.Text(at(x, 40), "12", style)
		c.Line(at(x, 60), at(x+30, 60), render.Pen{Width: style.Size / 6, Colour: style.Colour})
		c.Fill(rect(x, 80, 30, 30), style.Colour)
		c.Text(at(x, 150), "34", style)
	}
	plain := card(t, func(c *render.Canvas) {
		for i, style := range []render.Style{big, small, small, big, small, big} {
			marks(c, 50*render.Length(i), style)
		}
	}).Raster(1, 144)
	draw := func(doc *render.Document) {
		doc.Page(func(c *render.Canvas) { marks(c, 0, big) })
		doc.Page(func(c *render.Canvas) {
			marks(c, 0, big)
			c.Within(render.Transform{Origin: at(50, 0)}, func() { marks(c, 0, small) })
			marks(c, 100, small)
			c.Place(render.Point{}, doc.Form(func(c *render.Canvas) { marks(c, 150, big) }))
			marks(c, 200, small)
			c.Place(at(300, 0), doc.Form(func(c *render.Canvas) { marks(c, -50, big) }))
			c.FillRects(blue)
			c.Fill(render.Polyline{at(1, 1)}, blue)
			c.Show(at(1, 1), doc.Label("", big))
		})
	}
	for _, document := range []string{"first", "second"} {
		pdf := pdftest.Open(t, build(t, cardSetup, draw))
		pdf.Preflight()
		if !pdf.Raster(2, 144).Equal(plain) {
			t.Errorf("the %s document differs from the same marks drawn plainly", document)
		}
	}
}

func TestTheFastPathDoesNotAllocate(t *testing.T) {
	build(t, plainSetup, func(doc *render.Document) {
		style := render.Style{Size: 9 * pt, Align: render.Centre, Middle: true}
		form, label := doc.Form(func(*render.Canvas) {}), doc.Label("90", style)
		doc.Page(func(c *render.Canvas) {
			// The average leaves out the few times that the page's buffer grows.
			if allocations := testing.AllocsPerRun(1000, func() {
				c.Place(at(1, 2), form)
				c.Show(at(3, 4), label)
				c.Text(at(5, 6), "Card 41", style)
				c.Text(at(5, 6), "Cartón 41", style)
				c.FillRects(render.Black, rect(1, 2, 3, 4), rect(5, 6, 7, 8))
			}); allocations > 0 {
				t.Errorf("%v allocations", allocations)
			}
		})
	})
}
