package wordsearch

import (
	"slices"

	"github.com/tirada/tirada/pkg/render"
)

// needsFallbackFont reports whether a book in the built-in font has a title with
// a character that Liberation Sans lacks.
func (p parameters) needsFallbackFont() bool {
	lacks := func(title string) bool { return render.Bold().Check(title) != nil }
	return p.Book != nil && (lacks(p.Book.Title) || slices.ContainsFunc(p.Lists, func(l listParameters) bool { return lacks(l.Title) }))
}

// fontEngine returns the first engine that can print the book in a font, which is
// nil for the built-in one.
func (p parameters) fontEngine(font *render.Font) int {
	const postScriptFontEngine = 2
	switch {
	case font == nil && p.needsFallbackFont():
		return fallbackFontEngine
	case font != nil && font.PostScriptOutlines():
		return postScriptFontEngine
	}
	return 1
}
