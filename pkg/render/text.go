package render

import (
	"strings"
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
	doc      *Document
	font     *embeddedFont
	size     Length
	colour   Colour
	offset   Point  // from the point given to the start of the baseline
	operator []byte // shows the text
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
