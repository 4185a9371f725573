// Package shape supplies the outlines of shaped word searches: built-in ones, and those
// that a user draws in a text file or a picture.
package shape

import (
	"maps"
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// builtIn draws on a canvas of 100 × 100, from its top left. The shapes are stout, so
// that words fit their limbs and a coarse grid still shows what they are.
var builtIn = map[string]figure{
	"apple":     union(minus(union(ellipse(33, 58, 31, 38), ellipse(67, 58, 31, 38), ellipse(50, 70, 30, 27)), polygon(42, 10, 58, 10, 50, 28)), polygon(46, 32, 46, 14, 60, 0, 78, 0, 68, 13, 54, 18, 54, 32)),
	"arrow":     polygon(0, 28, 52, 28, 52, 2, 100, 50, 52, 98, 52, 72, 0, 72),
	"bell":      union(ellipse(50, 38, 29, 30), mirrored(polygon(50, 38, 21, 38, 16, 64, 2, 78, 2, 87, 50, 87)), ellipse(50, 89, 11, 11), ellipse(50, 8, 8, 8)),
	"butterfly": mirrored(union(ellipse(22, 27, 22, 25), ellipse(27, 72, 19, 22), polygon(50, 30, 30, 12, 14, 46, 28, 54, 24, 70, 50, 72))),
	"cat":       union(ellipse(50, 60, 50, 38), mirrored(polygon(6, 50, 6, 0, 14, 0, 44, 28))),
	"circle":    ellipse(50, 50, 50, 50),
	"cloud":     union(ellipse(20, 60, 20, 20), ellipse(80, 58, 20, 22), ellipse(41, 36, 24, 26), ellipse(67, 40, 17, 18), polygon(20, 50, 80, 50, 80, 80, 20, 80)),
	"cross":     union(polygon(29, 0, 71, 0, 71, 100, 29, 100), polygon(0, 29, 100, 29, 100, 71, 0, 71)),
	"crown":     mirrored(polygon(50, 4, 47, 4, 28, 44, 5, 12, 0, 12, 0, 24, 10, 88, 50, 88)),
	"diamond":   polygon(50, -2, 102, 50, 50, 102, -2, 50),
	"egg":       union(minus(ellipse(50, 60, 39, 60), polygon(0, 60, 100, 60, 100, 120, 0, 120)), ellipse(50, 60, 39, 40)),
	"fish":      union(ellipse(63, 50, 37, 29), polygon(0, 17, 6, 17, 34, 42, 34, 58, 6, 83, 0, 83, 10, 50)),
	"flower":    mirrored(union(minus(ellipse(50, 26, 36, 38), polygon(0, -14, 100, -14, 86, -2, 65, 20, 50, -2, 35, 20, 14, -2)), polygon(42, 60, 50, 60, 50, 100, 42, 100), polygon(44, 100, 24, 94, 8, 70, 26, 72, 44, 86))),
	"heart":     mirrored(union(ellipse(26, 29, 26, 26), polygon(5, 44, 50, 26, 50, 98))),
	"hexagon":   mirrored(polygon(50, 6, 25, 6, -1, 50, 25, 94, 50, 94)),
	"house":     union(polygon(50, -2, 103, 47, -3, 47), polygon(12, 46, 88, 46, 88, 100, 12, 100), polygon(70, 6, 83, 6, 83, 40, 70, 40)),
	"moon":      minus(ellipse(50, 50, 50, 50), ellipse(84, 38, 38, 38)),
	"mushroom":  union(minus(ellipse(50, 54, 50, 54), polygon(0, 58, 100, 58, 100, 110, 0, 110)), mirrored(polygon(50, 56, 33, 56, 27, 94, 33, 100, 50, 100))),
	"octagon":   mirrored(polygon(50, 0, 29, 0, 0, 29, 0, 71, 29, 100, 50, 100)),
	"ring":      minus(ellipse(50, 50, 50, 50), ellipse(50, 50, 20, 20)),
	"rocket":    mirrored(polygon(50, -2, 34, 14, 26, 34, 26, 60, 8, 78, 8, 100, 16, 100, 32, 86, 50, 86)),
	"shield":    union(mirrored(polygon(50, 0, 30, 9, 7, 9, 7, 52, 50, 52)), mirrored(polygon(50, 50, 7, 50, 12, 68, 27, 86, 50, 101))),
	"star":      mirrored(polygon(50, -4, 35, 29, -6, 31, 25, 62, 14, 104, 50, 80)),
	"tree":      mirrored(polygon(50, -3, 24, 30, 34, 30, 12, 58, 23, 58, 0, 88, 39, 88, 39, 100, 50, 100)),
	"triangle":  polygon(50, 0, 102, 92, -2, 92),
}

// Names returns those of the built-in shapes, in alphabetical order.
func Names() []string { return slices.Sorted(maps.Keys(builtIn)) }

// BuiltIn returns nil if no shape has that name.
func BuiltIn(name string) wordsearch.Shape {
	const side = 100
	if covers := builtIn[name]; covers != nil {
		// A pixel is inside if its middle is.
		return cropped(drawn(side, side, func(x, y int) bool { return covers(2*x+1, 2*y+1) }))
	}
	return nil
}
