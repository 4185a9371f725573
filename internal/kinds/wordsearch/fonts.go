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
