package book

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A listBlock is a word list in columns, which read downwards.
type listBlock struct {
	size, leading render.Length
	columns       []listColumn
}

type listColumn struct {
	words []wordsearch.Word
	width render.Length
}

// spreadLines spreads the lines over some spare height, which leaves room to cross
// words out.
func (b *listBlock) spreadLines(spare render.Length) {
	b.leading = min(b.leading+spare/render.Length(len(b.columns[0].words)), b.size*9/5)
}

func (b listBlock) height() render.Length {
	if len(b.columns) == 0 {
		return 0
	}
	return render.Length(len(b.columns[0].words)) * b.leading
}

func (b listBlock) width(gap render.Length) render.Length {
	width := -gap
	for _, column := range b.columns {
		width += column.width + gap
	}
	return width
}

// leastGap keeps two columns from reading as one phrase.
func (b listBlock) leastGap() render.Length { return b.size * 5 / 4 }

// fitList uses as many columns as fit the page, each as wide as its own words.
func fitList(s style, words []wordsearch.Word, size render.Length) (list listBlock, fits bool) {
	leading := size * 7 / 5
	if size == s.list.least {
		leading = size * 5 / 4 // Close lines are better than a second page.
	}
	for columns := max(1, min(len(words), int(s.width/(7*size)))); columns >= 1; columns-- {
		list = listBlock{size: size, leading: leading}
		for part := range slices.Chunk(words, (len(words)+columns-1)/columns) {
			column := listColumn{words: part}
			for _, word := range part {
				column.width = max(column.width, s.text.Width(word.Text, size))
			}
			list.columns = append(list.columns, column)
		}
		if list.width(list.leastGap()) <= s.width {
			return list, true
		}
	}
	return list, false
}
