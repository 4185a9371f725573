package shape

import (
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A figure reports whether it covers a point, which is given in half units. All is in
// whole numbers, so that every machine draws the same.
type figure func(x, y int) bool

func ellipse(centreX, centreY, radiusX, radiusY int) figure {
	return func(x, y int) bool {
		across, down, edge := (x-2*centreX)*radiusY, (y-2*centreY)*radiusX, 2*radiusX*radiusY
		return across*across+down*down <= edge*edge
	}
}

// polygon takes x and y of each corner.
func polygon(corners ...int) figure {
	return func(x, y int) (inside bool) {
		for i := 0; i < len(corners); i += 2 {
			next := (i + 2) % len(corners)
			x1, y1, x2, y2 := 2*corners[i], 2*corners[i+1], 2*corners[next], 2*corners[next+1]
			if y1 > y2 {
				x1, y1, x2, y2 = x2, y2, x1, y1
			}
			if y1 < y && y < y2 && (x-x1)*(y2-y1) < (y-y1)*(x2-x1) {
				inside = !inside
			}
		}
		return inside
	}
}

func union(parts ...figure) figure {
	return func(x, y int) bool { return slices.ContainsFunc(parts, func(part figure) bool { return part(x, y) }) }
}

func minus(whole, part figure) figure {
	return func(x, y int) bool { return whole(x, y) && !part(x, y) }
}

// mirrored adds a figure's reflection in the middle of the canvas.
func mirrored(half figure) figure {
	return func(x, y int) bool { return half(x, y) || half(200-x, y) }
}

const inside = '#'

// drawn returns a drawing of some size.
func drawn(width, height int, isInside func(x, y int) bool) wordsearch.Shape {
	drawing, row := make(wordsearch.Shape, height), make([]byte, width)
	for y := range drawing {
		for x := range row {
			if row[x] = wordsearch.Outside; isInside(x, y) {
				row[x] = inside
			}
		}
		drawing[y] = string(row)
	}
	return drawing
}

// cropped returns a drawing without its empty borders, or nil if it is empty.
func cropped(drawing wordsearch.Shape) wordsearch.Shape {
	left, right, top, bottom := len(drawing[0]), 0, len(drawing), 0
	for y, row := range drawing {
		if first := strings.IndexByte(row, inside); first >= 0 {
			left, right = min(left, first), max(right, strings.LastIndexByte(row, inside)+1)
			top, bottom = min(top, y), y+1
		}
	}
	if bottom == 0 {
		return nil
	}
	return drawn(right-left, bottom-top, func(x, y int) bool { return drawing[top+y][left+x] == inside })
}
