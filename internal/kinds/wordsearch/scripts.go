package wordsearch

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// needsOwnScript reports whether engine 1 would give a list the filler of another
// script, or put Georgian in capitals. Only such a list needs a later worker.
func needsOwnScript(language wordsearch.Language, words []wordsearch.Word) bool {
	plain := wordsearch.Spec{Language: language, Words: words}
	own := wordsearch.Spec{Language: language, Words: words, OwnScript: true}
	return plain.Letters() != own.Letters() ||
		slices.ContainsFunc(words, func(word wordsearch.Word) bool { return strings.Map(upperGeorgian, word.Letters) != word.Letters })
}

// word spells a word of a stored order as the engine that placed it did.
func (p parameters) word(text string) (wordsearch.Word, error) {
	word, err := wordOf(p.Language, text)
	if !p.OwnScript {
		word.Letters = strings.Map(upperGeorgian, word.Letters)
	}
	return word, err
}

func upperGeorgian(r rune) rune {
	if unicode.Is(unicode.Georgian, r) {
		return unicode.ToUpper(r)
	}
	return r
}
