package book

import (
	"context"
	"slices"

	"github.com/tirada/tirada/pkg/render"
)

// OpeningSVG returns a paperback's cover, the title page if there is one, and the
// pages of the first puzzle, as SVG. They look as those of [Render] do.
func OpeningSVG(design Design, chapters []Chapter) (pages [][]byte, _ error) {
	p, err := newPageDrawer(render.NewSVGDocument, design, chapters)
	if err != nil || len(p.entries) == 0 {
		return nil, err
	}
	first := p.entries[0]
	p.addFrontMatter()
	p.addPuzzle(first)
	if pages, err = allPages(context.Background(), p.doc); err != nil {
		return nil, err
	}
	if first.page > 1 {
		pages = slices.Delete(pages, 1, first.page-1)
	}
	if design.Paperback == nil {
		return pages, nil
	}
	doc, err := drawCover(render.NewSVGDocument, p.bookPlan)
	if err != nil {
		return nil, err
	}
	cover, err := doc.SVG(1)
	return slices.Insert(pages, 0, cover), err
}

// Drawings returns each puzzle and each answer as SVG, with nothing of a page about
// it. All have one size, and an answer's grid lies where its puzzle's does.
func Drawings(ctx context.Context, design Design, chapters []Chapter) (puzzles, answers [][]byte, _ error) {
	p, err := newPageDrawer(render.NewSVGDocument, design, chapters)
	if err != nil {
		return nil, nil, err
	}
	const edge, leastSide = 2 * mm, 50 * mm
	body := render.Rect{X: edge, Y: edge, W: p.width}
	for _, e := range p.entries {
		l := e.layout
		below := l.message.height() + l.list.height()
		for _, list := range l.listPages {
			below += list.height()
		}
		below = max(below, p.notesOf(l, arrangement{1, 1}).height())
		body.H = max(body.H, p.headHeight(l.title)+framedLength(l.size.Rows, l.square)+p.listGap()+below)
	}
	setup := render.Setup{Title: design.Setup.Title, Date: design.Setup.Date, Condition: design.Setup.Condition}
	setup.Paper = render.Paper{Width: max(body.W+2*edge, leastSide), Height: max(body.H+2*edge, leastSide)}
	if p.doc, err = render.NewSVGDocument(setup); err != nil {
		return nil, nil, err
	}
	for _, e := range p.entries {
		p.doc.Page(func(c *render.Canvas) { p.drawLoosePuzzle(c, body, e) })
	}
	for _, e := range p.entries {
		p.doc.Page(func(c *render.Canvas) { p.drawLooseAnswer(c, body, e) })
	}
	files, err := allPages(ctx, p.doc)
	if err != nil {
		return nil, nil, err
	}
	return files[:len(p.entries)], files[len(p.entries):], nil
}

// drawLooseHead returns the place of the grid under it.
func (p *pageDrawer) drawLooseHead(c *render.Canvas, body render.Rect, e *entry) gridBox {
	p.drawHead(c, body, e)
	l := e.layout
	return l.gridBoxAt(render.Point{X: body.Centre().X, Y: body.Y + p.headHeight(l.title)}, l.square, l.letter)
}

func (p *pageDrawer) drawLoosePuzzle(c *render.Canvas, body render.Rect, e *entry) {
	grid := p.drawLooseHead(c, body, e)
	p.drawGrid(c, grid, e, nil)
	top := render.Point{X: body.Centre().X, Y: grid.frame.Bottom() + p.listGap()}
	for _, list := range append([]listBlock{e.layout.list}, e.layout.listPages...) {
		p.drawList(c, top, grid.frame.W-grid.square, list)
		top.Y += list.height()
	}
	p.drawMessage(c, top, e.layout.message)
}

func (p *pageDrawer) drawLooseAnswer(c *render.Canvas, body render.Rect, e *entry) {
	grid := p.drawLooseHead(c, body, e)
	p.drawAnswerGrid(c, grid, e)
	p.drawList(c, render.Point{X: body.Centre().X, Y: grid.frame.Bottom() + p.listGap()}, body.W, p.notesOf(e.layout, arrangement{1, 1}))
}

func allPages(ctx context.Context, doc *render.Document) (pages [][]byte, _ error) {
	for page := 1; page <= doc.Pages(); page++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		svg, err := doc.SVG(page)
		if err != nil {
			return nil, err
		}
		pages = append(pages, svg)
	}
	return pages, nil
}
