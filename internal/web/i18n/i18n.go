// Package i18n puts the console's text into a reader's language.
//
// English is the source: a text is its own key. The folder es has the Spanish, as JSON
// objects from English to Spanish, a file for each area. A text that is not there is
// shown in English, and a test finds it.
package i18n

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed es
var catalogues embed.FS

// A Language words text for its readers. It is safe for concurrent use.
type Language struct {
	Tag language.Tag
	// Name is what the language calls itself.
	Name string

	texts    map[string]string
	patterns []*pattern
}

// Languages are those that the console speaks, English first.
type Languages []*Language

// Load returns every language.
func Load() (Languages, error) {
	spanish := &Language{Tag: language.Spanish, Name: "Español", texts: map[string]string{}}
	var formats map[string]string
	files, err := fs.Glob(catalogues, "es/*.json")
	for _, file := range files {
		data, _ := catalogues.ReadFile(file) // It has just been listed.
		if err := json.Unmarshal(data, &spanish.texts); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		if holdsMessages(file) {
			_ = json.Unmarshal(data, &formats) // It has just been read once.
		}
	}
	spanish.patterns = compilePatterns(formats)
	return Languages{{Tag: language.English, Name: "English"}, spanish}, err
}

// Match returns the first language that one of the wishes asks for, or English. A wish
// is a tag, or the value of an Accept-Language header.
func (all Languages) Match(wishes ...string) *Language {
	for _, wish := range wishes {
		tags, _, _ := language.ParseAcceptLanguage(wish) // One that is malformed asks for nothing.
		for _, tag := range tags {
			base, _ := tag.Base()
			for _, l := range all {
				if base.String() == l.Tag.String() {
					return l
				}
			}
		}
	}
	return all[0]
}

// Text translates a text that has no verbs, such as an option's label.
func (l *Language) Text(english string) string { return cmp.Or(l.texts[english], english) }

// T translates a format and fills it in. Numbers are grouped as the language does, so
// give a serial or a card's number as a string.
func (l *Language) T(format string, args ...any) string {
	return message.NewPrinter(l.Tag).Sprintf(l.Text(format), args...)
}

// N is [Language.T] for the format that suits a count, which is its first argument.
func (l *Language) N(count int, one, other string, args ...any) string {
	if count == 1 {
		other = one
	}
	return l.T(other, append([]any{count}, args...)...)
}
