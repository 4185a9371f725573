package sheets

import (
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// Any line may hold a user's text, and so a sign that only the fallback font has.

func regular() *render.Font { return render.Regular().WithFallback() }
func bold() *render.Font    { return render.Bold().WithFallback() }

// The characters of numbers and of check codes.
const digits, codeLetters = "0123456789", "BCDFGHJKLMNPRSTVWXZ"

// widest returns the widest text of a given length that some characters can make.
func widest(font *render.Font, characters string, length int) string {
	best := characters[:1]
	for i := range characters {
		if character := characters[i : i+1]; font.Width(character, 100*pt) > font.Width(best, 100*pt) {
			best = character
		}
	}
	return strings.Repeat(best, length)
}

// firstFont returns the first font that can print a line, or else a built-in one,
// whose error says why none can. It drops the dots between phrases for a font that
// lacks only those. A font may be nil.
func firstFont(text string, fonts ...*render.Font) (string, *render.Font) {
	for _, font := range fonts {
		for _, variant := range []string{text, strings.ReplaceAll(text, separator, "    ")} {
			if font != nil && font.Check(variant) == nil {
				return variant, font
			}
		}
	}
	return text, regular()
}
