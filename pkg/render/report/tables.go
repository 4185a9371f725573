package report

import "github.com/tirada/tirada/pkg/render"

type column struct {
	title string
	width render.Length
	align render.Align
}

// A table is a list of columns. Text wraps in the last, and is cut short in the
// others.
type table []column

func (t table) addTo(pages *pageFlow, rows [][]string) {
	titles := make([]string, len(t))
	for i, c := range t {
		titles[i] = c.title
	}
	header := t.row(titles, bold(8*pt, darkGrey))
	header.keepWithNext = true
	pages.add(header)
	// A short table stays on one page, and a long one leaves no row alone on a page.
	const short, fewestTogether = 15, 3
	for i, cells := range rows {
		row, after := t.row(cells, bodyStyle), len(rows)-1-i
		row.header = &header
		row.keepWithNext = after > 0 && (len(rows) <= short && row.height < 2*lineHeight || min(i+1, after) < fewestTogether)
		pages.add(row)
	}
}

func (t table) row(cells []string, style render.Style) block {
	const padding, mostLines = 2 * mm, 6
	last := len(t) - 1
	wrapped := wrap(cells[last], style, t[last].width-padding)
	wrapped = wrapped[:min(len(wrapped), mostLines)]
	height := lineHeight*render.Length(max(len(wrapped), 1)) + 4*pt
	return block{height: height, draw: func(c *render.Canvas, box render.Rect) {
		left := box.X
		for i, column := range t {
			x, lines := left, cells[i:i+1]
			if left += column.width; column.align == render.Right {
				x = left - padding
			}
			if i == last {
				lines = wrapped
			}
			for n, line := range lines {
				drawText(c, x, box.Y+lineHeight*render.Length(n+1)-pt/2, column.width-padding, line, aligned(style, column.align))
			}
		}
		drawRule(c, box.X, box.Right(), box.Bottom(), hairline)
	}}
}
