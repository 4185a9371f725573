package sheets

import (
	"strings"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// smallestBoldNumber is the least size of a card's number in the bold style, so
// that a checker can read it aloud in a hall.
const smallestBoldNumber = 10 * pt

// A captionField is a word, and the value that follows it.
type captionField struct {
	word  textLine
	value *textLine
	// These are their sizes, in percent of the caption's.
	wordPercent, valuePercent render.Length
}

func (f *captionField) width() render.Length { return f.word.width() + f.value.width() }

// captionColumns lists a caption's columns from the left, each with its fields
// from the top.
type captionColumns [][]*captionField

// caption sets a card's serial, number and code, and returns the words before them.
func (t *textFitter) caption() []textLine {
	field := func(word string, value *textLine, placeholder string, percentInBold render.Length) *captionField {
		f := &captionField{value: value, wordPercent: 70, valuePercent: 100}
		if t.look.isBold() {
			f.wordPercent, f.valuePercent = 40, percentInBold
		}
		f.word.text, f.word.style.Font = t.inFont(strings.ToUpper(word)+" ", regular())
		value.text, value.style.Font = placeholder, t.look.numberFont
		return f
	}
	serial := field(t.serialWord(), &t.out.serial, t.widestNumber(t.serials), 50)
	card := field(t.words.card, &t.out.card, t.widestNumber(t.cards), 100)
	code := field(t.words.code, &t.out.code, widest(t.look.numberFont, codeLetters, len(bingo.Code{})), 62)

	box := t.padded(t.layout.caption)
	var fits bool
	switch usual := max(t.layout.scaled(15*pt), smallestBoldNumber); {
	case !t.look.isBold():
		fits = captionColumns{{serial}, {card}, {code}}.fit(box, t.layout.scaled(10*pt), smallestText+pt) ||
			captionColumns{{card}, {serial, code}}.fit(box, t.layout.scaled(10*pt), smallestText+pt)
	case t.layout.captionBeside:
		box = box.Inset(t.layout.scaled(mm))
		box.Y, box.H = box.Centre().Y-min(box.H, 4*usual)/2, min(box.H, 4*usual)
		fits = captionColumns{{card, code, serial}}.fit(box, usual*3/2, smallestBoldNumber)
	default:
		fits = captionColumns{{card}, {serial}, {code}}.fit(box, usual, max(usual*9/10, smallestBoldNumber+pt/4)) ||
			captionColumns{{card}, {code, serial}}.fit(box, usual, smallestBoldNumber+pt/4)
	}
	if !fits {
		t.fail(t.tooNarrow())
	}
	return []textLine{serial.word, card.word, code.word}
}

// fit spreads the columns across a box at the largest size that fits. It gives up
// at the first size below giveUp that does not.
func (columns captionColumns) fit(box render.Rect, size, giveUp render.Length) bool {
	gaps := render.Length(len(columns) - 1)
	for ; ; size -= pt / 4 {
		if spare, height := columns.resize(box, size); spare >= gaps*size && height <= box.H {
			columns.place(box, size, spare/max(1, gaps))
			return true
		}
		if size < giveUp {
			return false
		}
	}
}

// resize returns the width that the columns leave at a size, and the height of
// the tallest that has several fields.
func (columns captionColumns) resize(box render.Rect, size render.Length) (spare, tallest render.Length) {
	spare = box.W
	for _, column := range columns {
		for _, f := range column {
			f.word.style.Size = max(size*f.wordPercent/100, smallestText)
			f.value.style.Size = max(size*f.valuePercent/100, smallestText)
		}
		width, height := measure(column)
		if spare -= width; len(column) > 1 {
			tallest = max(tallest, height)
		}
	}
	return spare, tallest
}

func measure(column []*captionField) (width, height render.Length) {
	for _, f := range column {
		width, height = max(width, f.width()), height+f.value.style.Size
	}
	return width, height
}

func (columns captionColumns) place(box render.Rect, size, gap render.Length) {
	for _, column := range columns {
		width, height := measure(column)
		rest := cutLeft(&box, width+gap)
		for _, f := range column {
			row, font := cutTop(&rest, box.H*f.value.style.Size/height), f.value.style.Font
			baseline := row.Centre().Y + font.CapHeight(f.value.style.Size)/2
			if len(column) == 1 {
				baseline = row.Centre().Y + font.CapHeight(size)/2 // shared with its neighbours
			}
			f.word.at = render.Point{X: row.X, Y: baseline}
			f.value.at = f.word.at.Add(f.word.width(), 0)
		}
	}
}
