package render

import (
	"math/bits"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// An embeddedFont is a font as one document uses it.
type embeddedFont struct {
	*Font
	index int
	used  [0x10000 / 64]uint64 // a bit for each character
}

// appendEncoded appends checked text as the inside of a PDF string, and notes
// its characters. gofpdf gives each character its Unicode value as its code.
func (e *embeddedFont) appendEncoded(b []byte, text string) []byte {
	for _, r := range text {
		e.used[r/64] |= 1 << (r % 64)
		if '0' <= r && r <= 'Z' { // which need no escape
			b = append(b, 0, byte(r))
		} else {
			b = pdf.AppendEscaped(pdf.AppendEscaped(b, byte(r>>8)), byte(r))
		}
	}
	return b
}

// characters returns those that the document uses, in order.
func (e *embeddedFont) characters() string {
	var used []rune
	for i, word := range &e.used {
		for ; word != 0; word &= word - 1 {
			used = append(used, rune(64*i+bits.TrailingZeros64(word)))
		}
	}
	return string(used)
}
