package render

import (
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"
)

// ErrScript matches an error of [Font.Check] for a script that no font would print.
var ErrScript = errors.New("the script is not supported")

// toNFC composes accents with their letters. It copies the text so that the
// argument does not escape to the heap, which would cost every caller an
// allocation.
func toNFC(text string) string { return string(norm.NFC.Bytes([]byte(text))) }

func textError(text, problem string) error { return fmt.Errorf("%q %s", excerpt(text), problem) }

// unprintableReason says why no font can print r here, or returns "". Glyphs are
// set one after another from left to right, each as the font draws it alone.
func unprintableReason(r rune) string {
	switch {
	case r > 0xFFFF || unicode.Is(unicode.Variation_Selector, r):
		return "an emoji or rare character that cannot be printed; remove it"
	case r == utf8.RuneError:
		return "the mark of a character lost in an earlier conversion; type it again"
	case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp):
		return "a line break, tab or other control character; remove it"
	case unicode.Is(unicode.Cf, r):
		return "an invisible formatting character; remove it"
	case isRightToLeft(r):
		return "of a right-to-left script, which cannot be printed"
	case unicode.In(r, shapedScripts...):
		return "of a script whose letters join or change places, which cannot be printed"
	case unicode.IsMark(r):
		return "an accent that forms no single character with its letter; remove it"
	}
	return ""
}

func isRightToLeft(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

var shapedScripts = []*unicode.RangeTable{
	unicode.Balinese, unicode.Bengali, unicode.Buginese, unicode.Cham, unicode.Devanagari, unicode.Gujarati,
	unicode.Gurmukhi, unicode.Javanese, unicode.Kannada, unicode.Khmer, unicode.Lao, unicode.Lepcha,
	unicode.Limbu, unicode.Malayalam, unicode.Meetei_Mayek, unicode.Mongolian, unicode.Myanmar, unicode.Oriya,
	unicode.Phags_Pa, unicode.Sinhala, unicode.Sundanese, unicode.Tai_Tham, unicode.Tamil, unicode.Telugu,
	unicode.Thai, unicode.Tibetan,
}
