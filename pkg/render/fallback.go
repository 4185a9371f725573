package render

import (
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
)

var (
	fallbackRegular = builtInFont(dejavusans.TTF)
	fallbackBold    = builtInFont(dejavusansbold.TTF)

	regularWithFallback = sync.OnceValue(func() *Font { return &Font{file: regular().file, primary: regular(), fallback: fallbackRegular} })
	boldWithFallback    = sync.OnceValue(func() *Font { return &Font{file: bold().file, primary: bold(), fallback: fallbackBold} })
)

// WithFallback returns [Regular] or [Bold] with DejaVu Sans, in the same weight,
// for the characters that it lacks, such as ₹, ₺ and ₽. Text without such
// characters gives the same bytes as in f. Any other font is returned as it is.
func (f *Font) WithFallback() *Font {
	switch f {
	case regular():
		return regularWithFallback()
	case bold():
		return boldWithFallback()
	}
	return f
}

// measureWithFallback is [Font.measure] for a font that has a fallback.
func (f *Font) measureWithFallback(r rune) int16 {
	if width := f.primary.advance(r); width != unprintable {
		return width
	}
	// A title that is bold on a sheet is regular in its packing list, so both
	// weights must have the character. A private one means something else in each font.
	if unicode.Is(unicode.Co, r) || fallbackRegular().advance(r) == unprintable || fallbackBold().advance(r) == unprintable {
		return unprintable
	}
	return int16(f.scaleFallback(Length(f.fallback().advance(r))))
}

// scaleFallback shrinks a measure of the fallback font, so that its signs are as
// tall as the digits beside them.
func (f *Font) scaleFallback(measure Length) Length {
	return measure * Length(f.file.CapHeight()) / Length(f.fallback().file.CapHeight())
}

// firstRun returns the longest start of checked text that one font file prints,
// with that font and the size at which it matches f.
func (f *Font) firstRun(text string, size Length) (run string, font *Font, runSize Length) {
	if f.fallback == nil {
		return text, f, size
	}
	if _, ok := f.primary.asciiWidth(text); ok {
		return text, f.primary, size
	}
	inPrimary := func(r rune) bool { return f.primary.advance(r) != unprintable }
	if rest := strings.TrimLeftFunc(text, inPrimary); len(rest) < len(text) {
		return text[:len(text)-len(rest)], f.primary, size
	}
	if end := strings.IndexFunc(text, inPrimary); end >= 0 {
		text = text[:end]
	}
	return text, f.fallback(), f.scaleFallback(size)
}
