package shape

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg" // for image.Decode
	_ "image/png"  // likewise
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

const (
	maxMegapixels = 25
	// A picture is sampled at up to sampledSide points a side, and kept at keptSide.
	sampledSide, keptSide = 1024, 128
)

// fromPicture returns what stands out from the background. If that is only lines, it
// returns what they enclose.
func fromPicture(file []byte) (_ wordsearch.Shape, isOutline bool, _ error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err == nil && int64(config.Width)*int64(config.Height) > maxMegapixels*1_000_000 {
		return nil, false, problem.Errorf("the picture has %d × %d pixels and the limit is %d megapixels; make it smaller", config.Width, config.Height, maxMegapixels)
	}
	picture, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, false, problem.Errorf("the picture cannot be read (%w); save it again as PNG or JPEG", err)
	}
	var drawing wordsearch.Shape
	if bounds := picture.Bounds(); !bounds.Empty() {
		background, step := backgroundOf(picture), (max(bounds.Dx(), bounds.Dy())+sampledSide-1)/sampledSide
		drawing = cropped(withoutSpecks(drawn((bounds.Dx()+step-1)/step, (bounds.Dy()+step-1)/step, func(x, y int) bool {
			return differ(picture.At(bounds.Min.X+x*step, bounds.Min.Y+y*step), background)
		})))
	}
	if drawing != nil {
		if filled := withoutHoles(drawing); 3*area(drawing) < area(filled) {
			drawing, isOutline = filled, true
		}
		drawing = cropped(drawing.At(wordsearch.Size{Columns: keptSide, Rows: keptSide}))
	}
	if drawing == nil || max(len(drawing), len(drawing[0])) <= wordsearch.MaxSide {
		return nil, false, problem.Errorf("the picture shows no shape; use a solid figure on a plain background")
	}
	return drawing, isOutline, nil
}

// backgroundOf prefers a clear or white corner, since a figure may reach the others.
func backgroundOf(picture image.Image) color.Color {
	first, last := picture.Bounds().Min, picture.Bounds().Max.Sub(image.Pt(1, 1))
	for _, usual := range []color.Color{color.Transparent, color.White} {
		for _, corner := range []image.Point{first, last, {first.X, last.Y}, {last.X, first.Y}} {
			if !differ(picture.At(corner.X, corner.Y), usual) {
				return usual
			}
		}
	}
	return picture.At(first.X, first.Y)
}

// differ ignores what compression and shadows do to a plain background.
func differ(a, b color.Color) bool {
	const tolerance = 0xffff / 3
	r1, g1, b1, a1 := a.RGBA()
	r2, g2, b2, a2 := b.RGBA()
	gap := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return max(gap(r1, r2), gap(g1, g2), gap(b1, b2), gap(a1, a2)) > tolerance
}

func area(drawing wordsearch.Shape) int {
	return strings.Count(strings.Join(drawing, ""), string(inside))
}

// withoutHoles returns all that cannot be reached from beyond the drawing's edges.
func withoutHoles(drawing wordsearch.Shape) wordsearch.Shape {
	own := image.Rect(0, 0, len(drawing[0]), len(drawing))
	reached := image.NewAlpha(own.Inset(-1))
	flood(reached, reached.Rect.Min, func(at image.Point) bool { return !at.In(own) || drawing[at.Y][at.X] != inside })
	return drawn(own.Dx(), own.Dy(), func(x, y int) bool { return reached.AlphaAt(x, y).A == 0 })
}

// withoutSpecks drops the dust of a scan, which would count towards the shape's width and
// height. A speck stands alone, and has under 1% of the area of the largest part.
func withoutSpecks(drawing wordsearch.Shape) wordsearch.Shape {
	own := image.Rect(0, 0, len(drawing[0]), len(drawing))
	isInside := func(at image.Point) bool { return drawing[at.Y][at.X] == inside }
	seen, areas, largest := image.NewAlpha(own), map[image.Point]int{}, 0
	for i := range own.Dx() * own.Dy() {
		if start := image.Pt(i%own.Dx(), i/own.Dx()); isInside(start) && seen.AlphaAt(start.X, start.Y).A == 0 {
			areas[start] = flood(seen, start, isInside)
			largest = max(largest, areas[start])
		}
	}
	kept := image.NewAlpha(own)
	for start, area := range areas {
		if 100*area >= largest {
			flood(kept, start, isInside)
		}
	}
	return drawn(own.Dx(), own.Dy(), func(x, y int) bool { return kept.AlphaAt(x, y).A != 0 })
}

// flood marks the points that can be reached from one, and returns their number.
func flood(marks *image.Alpha, start image.Point, isOpen func(image.Point) bool) (marked int) {
	for next := []image.Point{start}; len(next) > 0; {
		at := next[len(next)-1]
		if next = next[:len(next)-1]; at.In(marks.Rect) && marks.AlphaAt(at.X, at.Y).A == 0 && isOpen(at) {
			marks.SetAlpha(at.X, at.Y, color.Alpha{A: 1})
			marked++
			next = append(next, image.Pt(at.X+1, at.Y), image.Pt(at.X-1, at.Y), image.Pt(at.X, at.Y+1), image.Pt(at.X, at.Y-1))
		}
	}
	return marked
}
