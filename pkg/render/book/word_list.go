package book

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A listItem is a word, or a clue with its number.
type listItem struct{ number, text string }

func (s style) listItems(words []wordsearch.Word) []listItem {
	items := make([]listItem, len(words))
	for i, word := range words {
		if items[i].text = word.Text; s.Clues {
			items[i] = listItem{strconv.Itoa(i+1) + ".", fmt.Sprintf("%s (%d)", word.Clue, utf8.RuneCountInString(word.Letters))}
		}
	}
	return items
}

// A listBlock is a list in columns, which read downwards, or else in centred rows.
type listBlock struct {
	font          *render.Font
	size, leading render.Length
	// indent is the room for the numbers of clues.
	indent  render.Length
	columns []listColumn
	rows    [][]string
}

type listColumn struct {
	// lines has an item for each line. Only the first of a clue has a number.
	lines []listItem
	width render.Length
}

func (b listBlock) lines() int {
	lines := len(b.rows)
	for _, column := range b.columns {
		lines = max(lines, len(column.lines))
	}
	return lines
}

// spreadLines spreads the lines over some spare height, which leaves room to cross
// words out.
func (b *listBlock) spreadLines(spare render.Length) {
	widest := b.size * 9 / 5
	if b.indent > 0 {
		widest = b.size * 3 / 2 // The lines of a clue belong together.
	}
	b.leading = min(b.leading+spare/render.Length(b.lines()), widest)
}

func (b listBlock) height() render.Length { return render.Length(b.lines()) * b.leading }

func (b listBlock) width(gap render.Length) render.Length {
	width := -gap
	for _, column := range b.columns {
		width += column.width + gap
	}
	return width
}

// leastGap keeps two columns from reading as one phrase.
func (b listBlock) leastGap() render.Length { return b.size * 5 / 4 }

func (s style) emptyList(size render.Length) listBlock {
	if size == s.list.least {
		return listBlock{font: s.text, size: size, leading: size * 5 / 4} // Close lines are better than a second page.
	}
	return listBlock{font: s.text, size: size, leading: size * 7 / 5}
}

// A listSetter sets a list in a size, and reports whether it is within the page's width.
type listSetter func(s style, items []listItem, size render.Length) (list listBlock, fits bool)

// listSetters returns the ways to set a list under its grid, the best looking first.
func (s style) listSetters() []listSetter {
	switch {
	case s.Clues:
		return []listSetter{setClues}
	case s.Steady:
		return []listSetter{setColumns, setRows}
	}
	return []listSetter{setColumns}
}

// setColumns uses as many columns as fit the page, each as wide as its own words.
func setColumns(s style, items []listItem, size render.Length) (list listBlock, fits bool) {
	for columns := max(1, min(len(items), int(s.width/(7*size)))); columns >= 1; columns-- {
		list = s.emptyList(size)
		for part := range slices.Chunk(items, (len(items)+columns-1)/columns) {
			column := listColumn{lines: part}
			for _, item := range part {
				column.width = max(column.width, s.text.Width(item.text, size))
			}
			list.columns = append(list.columns, column)
		}
		if list.width(list.leastGap()) <= s.width {
			return list, true
		}
	}
	return list, false
}

// setRows takes less height than columns, where a few words are much longer than the rest.
func setRows(s style, items []listItem, size render.Length) (listBlock, bool) {
	list := s.emptyList(size)
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i] = item.text; s.text.Width(item.text, size) > s.width {
			return list, false
		}
	}
	list.fillRows(texts, s.width)
	return list, true
}

// fillRows adds rows that are about equally full. No text may be wider than a row.
func (b *listBlock) fillRows(texts []string, width render.Length) {
	widths := make([]render.Length, len(texts))
	for i, text := range texts {
		widths[i] = b.font.Width(text, b.size)
	}
	breakAt := func(width render.Length) (rows [][]string) {
		start, used := 0, render.Length(0)
		for i := range texts {
			if i > start && used+widths[i] > width {
				rows, start, used = append(rows, texts[start:i]), i, 0
			}
			used += widths[i] + b.leastGap()
		}
		return append(rows, texts[start:])
	}
	rows := breakAt(width)
	for width -= b.size; len(rows) > 1 && width > 0; width -= b.size {
		narrower := breakAt(width)
		if len(narrower) > len(rows) {
			break
		}
		rows = narrower
	}
	b.rows = append(b.rows, rows...)
}

// setClues wraps clues in one column, or in two if that is shorter.
func setClues(s style, items []listItem, size render.Length) (best listBlock, _ bool) {
	const leastEms = 10 // in the text of one column among two
	for columns := 1; columns <= min(2, len(items)); columns++ {
		list := s.emptyList(size)
		list.font, list.indent = s.plain, s.plain.Width(items[len(items)-1].number, size)+size/2
		room := (s.width-render.Length(columns-1)*list.leastGap())/render.Length(columns) - list.indent
		if columns > 1 && room < leastEms*size {
			break
		}
		for part := range slices.Chunk(items, (len(items)+columns-1)/columns) {
			var column listColumn
			for _, item := range part {
				for _, line := range s.plain.Wrap(item.text, size, room) {
					column.lines, item.number = append(column.lines, listItem{item.number, line}), ""
					column.width = max(column.width, list.indent+s.plain.Width(line, size))
				}
			}
			list.columns = append(list.columns, column)
		}
		if columns == 1 || list.lines() < best.lines() {
			best = list
		}
	}
	return best, true
}

// setListPages sets a list on one page in the largest type that allows it, or
// else on several in the smallest.
func setListPages(s style, items []listItem, largest, height render.Length) []listBlock {
	set := s.listSetters()[0]
	for size := largest; size > s.list.least; size -= pt / 2 {
		if list, fits := set(s, items, size); fits && list.height() <= height {
			return []listBlock{list}
		}
	}
	for pages := 1; ; pages++ {
		var blocks []listBlock
		for part := range slices.Chunk(items, (len(items)+pages-1)/pages) {
			list, _ := set(s, part, s.list.least) // Each word fits a line.
			blocks = append(blocks, list)
		}
		if pages >= len(items) || !slices.ContainsFunc(blocks, func(b listBlock) bool { return b.height() > height }) {
			return blocks
		}
	}
}

// drawList centres a list under a point, and spreads its columns towards a width.
func (p *pageDrawer) drawList(c *render.Canvas, top render.Point, width render.Length, list listBlock) {
	style, gap := render.Style{Font: list.font, Size: list.size, Middle: true}, list.leastGap()
	lineY := func(i int) render.Length { return top.Y + render.Length(i)*list.leading + list.leading/2 }
	for i, row := range list.rows {
		x := top.X + gap/2
		for _, text := range row {
			x -= (list.font.Width(text, list.size) + gap) / 2
		}
		for _, text := range row {
			c.Text(render.Point{X: x, Y: lineY(i)}, text, style)
			x += list.font.Width(text, list.size) + gap
		}
	}
	if gaps := render.Length(len(list.columns) - 1); gaps > 0 {
		gap = min(max(gap, (width-list.width(0))/gaps), 6*list.size)
	}
	x, number := top.X-list.width(gap)/2, style
	number.Align = render.Right
	for _, column := range list.columns {
		for i, line := range column.lines {
			if line.number != "" {
				c.Text(render.Point{X: x + list.indent - list.size/2, Y: lineY(i)}, line.number, number)
			}
			c.Text(render.Point{X: x + list.indent, Y: lineY(i)}, line.text, style)
		}
		x += column.width + gap
	}
}
