package pdfread

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"
)

var errDistortedText = errors.New("it has text that is mirrored, stretched or of no size")

// A textBuilder follows the text operators, and gathers the characters of a drawing's texts.
type textBuilder struct {
	open bool
	// line maps text space to the drawing, from the start of the current line.
	// scale and along are its size and direction.
	line  Matrix
	scale float64
	along Point
	// advance is how far the line has been written, in text space.
	advance float64

	characters []byte
	// starts holds the index of each text's first character.
	starts []int
}

func (t *textBuilder) reset() { *t = textBuilder{characters: t.characters[:0], starts: t.starts[:0]} }

// setValues gives the texts their characters, in one allocation.
func (t *textBuilder) setValues(texts []Text) {
	all := string(t.characters)
	for i, start := range slices.Backward(t.starts) {
		all, texts[i].Value = all[:start], all[start:]
	}
}

func (t *textBuilder) setLine(m Matrix) error {
	if !m.keepsShapes() {
		return errDistortedText
	}
	t.line, t.scale, t.advance = m, m.scale(), 0
	t.along = Point{m.A / t.scale, m.B / t.scale}
	return nil
}

func (in *interpreter) beginText() error {
	in.text.open = true
	return in.text.setLine(in.state.ctm)
}

func (in *interpreter) endText() error {
	in.text.open = false
	return nil
}

func (in *interpreter) setTextMatrix() error { return in.text.setLine(in.matrix().Then(in.state.ctm)) }

func (in *interpreter) moveLine() error {
	t := &in.text
	// This is Matrix.Apply, without the copy that would double its cost.
	m, x, y := &t.line, in.numbers[0], in.numbers[1]
	m.E, m.F, t.advance = m.A*x+m.C*y+m.E, m.B*x+m.D*y+m.F, 0
	return nil
}

func (in *interpreter) setFont() (err error) {
	if in.state.fontSize = in.numbers[0]; in.state.fontSize <= 0 {
		return errDistortedText
	}
	number := in.resources.fonts[string(in.operand)]
	if number == 0 {
		return fmt.Errorf("it uses the font %.20q, which is not among its resources", in.operand)
	}
	in.state.font, err = in.doc.loadFont(number)
	return err
}

func (in *interpreter) showString() error { return in.show(in.operand, false) }

func (in *interpreter) showArray() error {
	// wordGap is the least kerning that parts two texts, in thousandths of the size.
	const wordGap = 200
	if in.operand[0] != '[' {
		return damagedAt(in.operand, 0)
	}
	before, gap := len(in.out.Texts), 0.0
	for element := range in.operand.elements() {
		if kern, ok := element.number(); ok {
			in.text.advance -= kern / 1000 * in.state.fontSize
			gap -= kern
			continue
		}
		shown := len(in.text.characters)
		if err := in.show(element, len(in.out.Texts) > before && math.Abs(gap) < wordGap); err != nil {
			return err
		}
		if len(in.text.characters) > shown {
			gap = 0
		}
	}
	return nil
}

// show adds a string to the drawing as a new text, or as more of the last one.
func (in *interpreter) show(operand object, continues bool) error {
	t, state, out := &in.text, &in.state, in.out
	codes, ok := operand.stringBytes()
	switch {
	case !ok || len(codes)%2 != 0:
		return damagedAt(operand, 0)
	case state.font == nil || state.set&fillColour == 0:
		return errStateUnset
	case len(codes) == 0:
		return nil
	}
	start, characters, thousandths := len(t.characters), t.characters, 0.0
	for ; len(codes) >= 2; codes = codes[2:] {
		code := uint16(codes[0])<<8 | uint16(codes[1])
		if code < utf8.RuneSelf && state.font.asciiWidths[code] > 0 {
			characters, thousandths = append(characters, byte(code)), thousandths+state.font.asciiWidths[code]
			continue
		}
		width, err := state.font.width(code)
		if err != nil {
			return err
		}
		characters, thousandths = utf8.AppendRune(characters, rune(code)), thousandths+width
	}
	t.characters = characters
	at, width := Point{t.line.E + t.advance*t.line.A, t.line.F + t.advance*t.line.B}, thousandths*state.fontSize*0.001
	t.advance += width
	if continues {
		last := &out.Texts[len(out.Texts)-1]
		last.Width = (at.X-last.At.X)*t.along.X + (at.Y-last.At.Y)*t.along.Y + width*t.scale
		return nil
	}
	t.starts = append(t.starts, start)
	// Filling the text in where it lies saves copying it.
	order := out.marks()
	out.Texts = slices.Grow(out.Texts, 1)[:len(out.Texts)+1]
	text := &out.Texts[len(out.Texts)-1]
	text.At, text.Along, text.Width, text.Size = at, t.along, width*t.scale, state.fontSize*t.scale
	text.Font, text.Colour, text.Order = state.font, state.fill, order
	out.size, out.hasText = out.size+1, true
	return nil
}
