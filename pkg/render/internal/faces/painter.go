package faces

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// A painter draws on a grid of 100 × 100, with y running down.
//
// A path is a starting point, "x y", and then steps as SVG has them: L for a line,
// Q and C for curves, and Z to close it. A last step of "|" closes it with its
// mirror image about x = 50.
type painter struct {
	canvas   *render.Canvas
	side     render.Length
	mirrored bool
}

const outlineWidth = 4

// shape fills a path, and outlines it in a darker shade.
func (p painter) shape(colour render.Colour, path string) { p.outlined(colour, p.curve(path)) }

// patch fills a path, with no outline.
func (p painter) patch(colour render.Colour, path string) { p.canvas.Fill(p.curve(path), colour) }

func (p painter) line(colour render.Colour, width int, path string) {
	p.canvas.Stroke(p.curve(path), p.pen(colour, width))
}

// rods draws thick lines that share one outline.
func (p painter) rods(colour render.Colour, width int, paths ...string) {
	for _, path := range paths {
		p.line(darker(colour), width+2*outlineWidth-1, path)
	}
	for _, path := range paths {
		p.line(colour, width, path)
	}
}

// shine draws a highlight on a colour.
func (p painter) shine(on render.Colour, path string) { p.line(on.Tint(25), 6, path) }

func (p painter) disc(colour render.Colour, x, y, radius int) {
	p.outlined(colour, p.circle(x, y, radius))
}

func (p painter) ring(colour render.Colour, width, x, y, radius int) {
	p.canvas.Stroke(p.circle(x, y, radius), p.pen(colour, width))
}

// dots draws discs with no outline, at each x and y.
func (p painter) dots(colour render.Colour, radius int, xy ...int) {
	for at := range slices.Chunk(xy, 2) {
		p.canvas.Fill(p.circle(at[0], at[1], radius), colour)
	}
}

// bothSides draws something, and its mirror image.
func (p painter) bothSides(draw func(painter)) {
	draw(p)
	p.mirrored = !p.mirrored
	draw(p)
}

// turned draws something turned anticlockwise about the centre.
func (p painter) turned(degrees int, draw func()) {
	p.canvas.Within(render.Transform{Degrees: degrees}, draw)
}

// around draws something a number of times, evenly around the centre.
func (p painter) around(times int, draw func()) {
	for i := range times {
		p.turned(360*i/times, draw)
	}
}

func (p painter) outlined(colour render.Colour, shape render.Shape) {
	p.canvas.Fill(shape, colour)
	p.canvas.Stroke(shape, p.pen(darker(colour), outlineWidth))
}

// darker strengthens the inks, since black alone would turn a pale colour grey
// and a yellow olive.
func darker(colour render.Colour) render.Colour {
	cyan, magenta, yellow, black := colour.Inks()
	if strongest := max(cyan, magenta, yellow); strongest > 20 && strongest < 85 {
		cyan, magenta, yellow = cyan*85/strongest, magenta*85/strongest, yellow*85/strongest
	}
	if cyan < 10 {
		magenta = max(magenta, yellow*6/10)
	}
	return render.CMYK(cyan, magenta, yellow, min(black+50, 80))
}

func (p painter) pen(colour render.Colour, width int) render.Pen {
	return render.Pen{Width: p.length(width), Colour: colour, Round: true}
}

func (p painter) circle(x, y, radius int) render.Capsule {
	return render.Capsule{From: p.point(x, y), To: p.point(x, y), Radius: p.length(radius)}
}

func (p painter) length(units int) render.Length { return p.side * render.Length(units) / 100 }

func (p painter) point(x, y int) render.Point {
	if p.mirrored {
		x = 100 - x
	}
	return render.Point{X: p.length(x - 50), Y: p.length(y - 50)}
}

// curve panics on a malformed path. All are constants, and a test draws each.
func (p painter) curve(path string) render.Curve {
	words := strings.Fields(path)
	next := func() render.Point {
		x, errX := strconv.Atoi(words[0])
		y, errY := strconv.Atoi(words[1])
		if words = words[2:]; errX != nil || errY != nil {
			panic("faces: a coordinate is missing in " + path)
		}
		return p.point(x, y)
	}
	curve := render.Curve{next()}
	for len(words) > 0 {
		step, from := words[0], curve[len(curve)-1]
		switch words = words[1:]; step {
		case "L":
			to := next()
			curve = append(curve, from, to, to)
		case "Q":
			control, to := next(), next()
			curve = append(curve, twoThirds(from, control), twoThirds(to, control), to)
		case "C":
			curve = append(curve, next(), next(), next())
		case "Z":
			curve = append(curve, from, curve[0], curve[0])
		case "|":
			for _, point := range slices.Backward(curve[:len(curve)-1]) {
				curve = append(curve, render.Point{X: -point.X, Y: point.Y})
			}
		default:
			panic("faces: an unknown step in " + path)
		}
	}
	return curve
}

func twoThirds(from, to render.Point) render.Point {
	return from.Add((to.X-from.X)*2/3, (to.Y-from.Y)*2/3)
}
