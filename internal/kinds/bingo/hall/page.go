package hall

import (
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

const (
	mm, pt = render.Millimetre, render.Pt

	// margin leaves room for a hole punch.
	margin                 = 14 * mm
	headHeight, footHeight = 15 * mm, 9 * mm
)

var (
	thinRule   = render.Pen{Width: 2 * pt / 5}
	strongRule = render.Pen{Width: pt}
	shade      = render.Black.Tint(12)
)

func regular(size render.Length, align render.Align) render.Style {
	return render.Style{Font: render.Regular().WithFallback(), Size: size, Align: align, Middle: true}
}

func bold(size render.Length, align render.Align) render.Style {
	return render.Style{Font: render.Bold().WithFallback(), Size: size, Align: align, Middle: true}
}

// A frame is the text around a page's body.
type frame struct {
	// name is the paper's own, and head is what tells this page from the others.
	name, head string
	// detail stands under head.
	detail string
	// advice and folio are the two lines of the foot.
	advice, folio string
}

// body returns the part of a page that lies within its frame.
func (o *Order) body() render.Rect {
	page := o.paper().Rect().Inset(margin)
	return render.Rect{X: page.X, Y: page.Y + headHeight, W: page.W, H: page.H - headHeight - footHeight}
}

// caption returns the title and the set that the cards bear, or else the order's
// name if only the customer's font has their characters.
func (o *Order) caption() string {
	text := o.Title
	if o.Set != "" {
		text = joined(fmt.Sprintf(o.words().set, o.Set), o.Title)
	}
	if render.Regular().WithFallback().Check(text) != nil {
		return o.Order
	}
	return text
}

func (o *Order) drawFrame(c *render.Canvas, f frame) {
	body := o.body()
	left, right := render.Point{X: body.X, Y: margin}, render.Point{X: body.Right(), Y: margin}
	c.Text(left.Add(0, 2*mm), f.name, bold(16*pt, render.Left))
	c.Text(right.Add(0, 2*mm), f.head, bold(16*pt, render.Right))

	small := regular(9*pt, render.Left)
	room := body.W - small.Font.Width(f.detail, small.Size) - 6*mm
	c.Text(left.Add(0, 8*mm), small.Font.Truncate(o.caption(), small.Size, room), small)
	c.Text(right.Add(0, 8*mm), f.detail, regular(small.Size, render.Right))
	c.Line(left.Add(0, 11*mm), right.Add(0, 11*mm), strongRule)

	left.Y, right.Y = body.Bottom()+footHeight, body.Bottom()+footHeight
	c.Text(left.Add(0, -4*mm), f.advice, regular(7*pt, render.Left))
	c.Text(left, joined(o.Order, fmt.Sprintf(o.words().balls, o.Variant())), regular(7*pt, render.Left))
	c.Text(right, f.folio, bold(7*pt, render.Right))
}

// A grid is a rectangle of equal cells, counted from 0 and row by row.
type grid struct {
	render.Rect
	columns, rows int
}

func (g grid) cell(i int) render.Rect {
	w, h := g.W/render.Length(g.columns), g.H/render.Length(g.rows)
	return render.Rect{X: g.X + render.Length(i%g.columns)*w, Y: g.Y + render.Length(i/g.columns)*h, W: w, H: h}
}

func (g grid) draw(c *render.Canvas, inner, outer render.Pen) {
	for column := 1; column < g.columns; column++ {
		x := g.cell(column).X
		c.Line(render.Point{X: x, Y: g.Y}, render.Point{X: x, Y: g.Bottom()}, inner)
	}
	for row := 1; row < g.rows; row++ {
		y := g.cell(row * g.columns).Y
		c.Line(render.Point{X: g.X, Y: y}, render.Point{X: g.Right(), Y: y}, inner)
	}
	c.Stroke(g.Rect, outer)
}

// Letters head the columns of 75 balls, and a caller says one before each number.
const Letters = "BINGO"

// LetterOf returns the letter that is called with a ball, or "" in a game with none.
func LetterOf(variant bingo.Variant, ball int) string {
	if variant != bingo.Balls75 {
		return ""
	}
	return string(Letters[(ball-1)/15])
}
