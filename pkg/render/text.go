package render

import (
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/render/internal/fragment"
)

// Align says which part of a line of text lies at the point given for it.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// A Style is how text looks.
type Style struct {
	Font   *Font // nil stands for [Regular]
	Size   Length
	Colour Colour
	Align  Align
	// Middle puts the middle of the capitals and digits at the point given, and
	// not the baseline. With [Centre], it centres text in a square.
	Middle bool
}

// A Label is a line of text that is checked, measured and encoded once, to be
// shown many times.
type Label struct {
	doc    *Document
	colour Colour
	align  Align
	runs   []textRun // one, unless the text is empty or needs a fallback font
}

// A textRun is a part of a label that is in one font.
type textRun struct {
	font    *embeddedFont
	size    Length
	offset  Point  // from the point given to the start of the baseline
	encoded []byte // the inside of a PDF string; in SVG, the end of the text's element
	// first is encoded[0]. rest holds the others, in a label that may be shown many times.
	first byte
	rest  *fragment.Fragment
}

// addRun appends checked text, in the buffer of an earlier run if there is one.
func (l *Label) addRun(text string, font *embeddedFont, size Length, offset Point) {
	l.runs = slices.Grow(l.runs, 1)[:len(l.runs)+1]
	run := &l.runs[len(l.runs)-1]
	run.font, run.size, run.offset = font, size, offset
	if l.doc.svg != nil {
		run.setSVG(text, l.align)
		return
	}
	run.encoded = font.appendEncoded(run.encoded[:0], text)
	run.first = run.encoded[0]
}

// excerpt shortens a user's text for a message. It returns a copy, so that
// callers' strings do not escape to the heap.
func excerpt(text string) string {
	const most = 40
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return strings.Clone(text)
}
