package report

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/pkg/render"
)

const pageHeight = 297*mm - 2*margin - 4*mm

// A block is a strip across the page that is never split.
type block struct {
	height render.Length
	draw   func(c *render.Canvas, box render.Rect)
	// keepWithNext keeps a block, such as a heading, on the page of the next one.
	keepWithNext bool
	// header is repeated above the block if it starts a page.
	header *block
}

// A pageFlow is blocks that run from page to page.
type pageFlow []block

func (f *pageFlow) add(blocks ...block) { *f = append(*f, blocks...) }

// addHeading adds a title, and a note under it.
func (f *pageFlow) addHeading(title, note string) {
	lines := wrap(note, noteStyle, textWidth)
	const noteHeight = 10 * pt
	f.add(block{height: 13*mm + noteHeight*render.Length(len(lines)), keepWithNext: true, draw: func(c *render.Canvas, box render.Rect) {
		drawText(c, box.X, box.Y+10*mm, box.W, title, bold(12*pt, render.Black))
		for i, line := range lines {
			drawText(c, box.X, box.Y+11*mm+noteHeight*render.Length(i+1), box.W, line, noteStyle)
		}
	}})
}

// addOmittedNote says how many of a list's entries are not shown, if any are.
func (f *pageFlow) addOmittedNote(count int, file string) {
	if count <= 0 {
		return
	}
	f.add(block{height: 7 * mm, draw: func(c *render.Canvas, box render.Rect) {
		drawText(c, box.X, box.Y+5*mm, box.W, fmt.Sprintf("Not shown here: %s more. All are in %s.", formatCount(count), file), bodyStyle)
	}})
}

func (f *pageFlow) paginate() [][]block {
	blocks, pages, used := *f, [][]block{nil}, render.Length(0)
	for i, b := range blocks {
		needed := b.height
		for next := i; blocks[next].keepWithNext && next+1 < len(blocks); next++ {
			needed += blocks[next+1].height
		}
		if used > 0 && used+needed > pageHeight {
			pages, used = append(pages, nil), 0
			if b.header != nil {
				pages[len(pages)-1], used = []block{*b.header}, b.header.height
			}
		}
		pages[len(pages)-1] = append(pages[len(pages)-1], b)
		used += b.height
	}
	return pages
}

func (f *pageFlow) print(ctx context.Context, document *render.Document, footer string) error {
	pages := f.paginate()
	for i, page := range pages {
		if err := ctx.Err(); err != nil {
			return err
		}
		document.Page(func(c *render.Canvas) {
			box := render.Rect{X: margin, Y: margin, W: textWidth}
			for _, b := range page {
				box.Y, box.H = box.Bottom(), b.height
				b.draw(c, box)
			}
			baseline := render.A4.Height - 12*mm
			drawText(c, margin, baseline, textWidth-30*mm, footer, axisStyle)
			drawText(c, box.Right(), baseline, 30*mm, fmt.Sprintf("Page %d of %d", i+1, len(pages)), aligned(axisStyle, render.Right))
		})
	}
	return nil
}
