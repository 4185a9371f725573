package i18n

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A verb is a blank in a format.
type verb struct {
	letter   byte
	argument int
	// isPhrase says that the argument is Tirada's own words, and not a name or a value.
	isPhrase bool
}

var (
	verbSyntax = regexp.MustCompile(`%%|%([-+#0]*)\d*(?:\.\d+)?(?:\[(\d+)\])?([a-zA-Z])`)
	mention    = regexp.MustCompile(`\{([a-z][a-z0-9-]*)\}`)
)

// A format is text with blanks. It has one more literal than it has verbs.
type format struct {
	literals []string
	verbs    []verb
}

// parseFormat writes options as flags, as the messages that reach the console have them.
// It drops the spacing or semicolon by which a format is joined to its neighbours.
func parseFormat(text string) format {
	text = mention.ReplaceAllString(strings.TrimPrefix(strings.TrimSpace(text), "; "), "--$1")
	f := format{literals: []string{""}}
	end, argument := 0, 0
	for _, at := range verbSyntax.FindAllStringSubmatchIndex(text, -1) {
		f.literals[len(f.verbs)] += text[end:at[0]]
		if end = at[1]; at[6] < 0 {
			f.literals[len(f.verbs)] += "%"
			continue
		}
		if argument++; at[4] >= 0 {
			argument, _ = strconv.Atoi(text[at[4]:at[5]]) // It is digits.
		}
		letter := text[at[6]]
		f.verbs = append(f.verbs, verb{letter, argument, letter == 'w' || text[at[2]:at[3]] == "+"})
		f.literals = append(f.literals, "")
	}
	f.literals[len(f.verbs)] += text[end:]
	return f
}

func (f format) fill(argument func(verb) string) string {
	var text strings.Builder
	for i, v := range f.verbs {
		text.WriteString(f.literals[i])
		text.WriteString(argument(v))
	}
	return text.String() + f.literals[len(f.verbs)]
}

// isClause reports whether a verb stands for a clause of its own, which may stay in
// English without spoiling the words around it.
func (f format) isClause(i int) bool {
	before, after := f.literals[i], f.literals[i+1]
	opens := i == 0 && before == "" || strings.HasSuffix(before, ": ") || strings.HasSuffix(before, "; ") || strings.HasSuffix(before, "(")
	closes := i == len(f.verbs)-1 && (after == "" || after == ".") || startsWithJoint(after) || strings.HasPrefix(after, ")")
	return opens && closes
}

// A pattern recognises the messages of one format.
type pattern struct {
	english, translated format
	// longest is a literal, which spares most matching, and size the length of them all.
	longest string
	size    int
	// isLoose says that the format has so few words that other text could fit it by chance.
	isLoose bool
}

// maySpanClauses keeps the place before a message from being taken for a part of its first
// argument, which the translation may move.
func (p *pattern) maySpanClauses(i int) bool {
	isMovedStart := i == 0 && p.english.literals[0] == "" && p.translated.literals[0] != ""
	return p.english.verbs[i].isPhrase && !isMovedStart
}

// minFirmWords is the fewest words of a format that is not loose.
const minFirmWords = 5

// compilePatterns puts the formats that say most first. One with no words, such as
// "%s: %w", has nothing to translate and is left out.
func compilePatterns(formats map[string]string) (patterns []*pattern) {
	for _, english := range slices.Sorted(maps.Keys(formats)) {
		p := &pattern{english: parseFormat(english), translated: parseFormat(formats[english])}
		words := 0
		for _, literal := range p.english.literals {
			words += len(strings.FieldsFunc(literal, isNotLetter))
			if p.size += len(literal); len(literal) > len(p.longest) {
				p.longest = literal
			}
		}
		for i, v := range p.english.verbs {
			p.english.verbs[i].isPhrase = slices.Contains(p.translated.verbs, verb{v.letter, v.argument, true})
		}
		if p.isLoose = words < minFirmWords; words > 0 {
			patterns = append(patterns, p)
		}
	}
	slices.SortStableFunc(patterns, func(a, b *pattern) int { return b.size - a.size })
	return patterns
}
