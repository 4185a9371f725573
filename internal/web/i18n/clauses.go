package i18n

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

func isNotLetter(r rune) bool { return !unicode.IsLetter(r) }

func startsWithJoint(text string) bool {
	return strings.HasPrefix(text, ": ") || strings.HasPrefix(text, "; ")
}

// outsideQuotes yields the offsets in a text, with its end, that are not within a
// quotation or an excerpt of JSON. Those hold the user's own text.
func outsideQuotes(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; yield(at) && at < len(text); {
			size := 1
			if text[at] == '{' {
				size = strings.IndexByte(text[at:], '}') + 1
			} else if text[at] == '"' && (at == 0 || strings.IndexByte(" ([,=:", text[at-1]) >= 0) {
				quotation, _ := strconv.QuotedPrefix(text[at:]) // One that is not closed is no quotation.
				size = len(quotation)
			}
			at += max(size, 1)
		}
	}
}

// A span is where a clause lies in a message.
type span struct{ start, end int }

// clausesOf parts a text at its colons and semicolons, and after its full stops.
func clausesOf(text string) (clauses []span) {
	start := 0
	for at := range outsideQuotes(text) {
		switch rest := text[at:]; {
		case startsWithJoint(rest):
			clauses, start = append(clauses, span{start, at}), at+len(": ")
		case strings.HasPrefix(rest, ". "):
			clauses, start = append(clauses, span{start, at + 1}), at+len(". ")
		}
	}
	return append(clauses, span{start, len(text)})
}

var (
	fileEnding = regexp.MustCompile(`\S\.[A-Za-z]\w{1,4}(:\d+)*$`)
	linkWords  = []string{"the", "of", "for", "in", "is", "and", "to", "with", "see"}
	units      = []string{"mm", "cm", "in", "pt"}
)

// lowerCaseWords leaves out quotations, and whatever has a digit or a sign, such as an option.
func lowerCaseWords(text string) []string {
	var bare []byte
	for at := range outsideQuotes(text) {
		bare = append(bare, text[at:min(at+1, len(text))]...)
	}
	return slices.DeleteFunc(strings.Fields(string(bare)), func(word string) bool {
		word = strings.Trim(word, ",;.()")
		return word == "" || strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
	})
}

// isFileName tells "my cards.csv" from "the entry for cards.csv".
func isFileName(text string) bool {
	return fileEnding.MatchString(text) && !slices.ContainsFunc(lowerCaseWords(text), func(word string) bool { return slices.Contains(linkWords, word) })
}

// isProse reports whether a text has words, and not only names, numbers and quotations.
func isProse(text string) bool {
	return slices.ContainsFunc(lowerCaseWords(text), func(word string) bool { return !slices.Contains(units, strings.Trim(word, ",;.()")) }) && !isFileName(text)
}
