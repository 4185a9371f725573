package i18n

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// holdsMessages reports whether a file has the formats of errors, warnings and summaries.
// These reach the console as finished English, from storage or another process, so they
// are recognised by their formats and not looked up.
//
// A translation says what each argument is. %s, %v and %q are copied, since they may be the
// user's text. %w, %+s and %+v are translated in turn: use those for a cause, a cure,
// a counted noun ("3 cards") or a grouped number ("1,200").
func holdsMessages(file string) bool { return strings.HasPrefix(path.Base(file), "messages") }

// A line stays in English if it is longer than maxMessage or takes more than maxSteps.
// The messages of the catalogue need a small part of either.
const (
	maxMessage = 2000
	maxSteps   = 200_000
)

// Message translates the clauses that it knows of an error, a warning or a summary, and
// leaves the others in English. Options in it are written as flags, before and after.
func (l *Language) Message(english string) string {
	if len(l.patterns) == 0 {
		return english
	}
	lines := strings.Split(english, "\n")
	for i, line := range lines {
		if len(line) > maxMessage {
			continue
		}
		r := recogniser{language: l, known: map[string]reading{}}
		for _, p := range l.patterns {
			if strings.Contains(line, p.longest) {
				r.patterns = append(r.patterns, p)
			}
		}
		if best := r.read(line); r.steps <= maxSteps {
			lines[i] = best.text
		}
	}
	return strings.Join(lines, "\n")
}

// A recogniser translates one line.
type recogniser struct {
	language *Language
	// patterns are those that could match a part of the line.
	patterns []*pattern
	known    map[string]reading
	steps    int
}

// A reading is one way to translate a text.
type reading struct {
	text string
	// score counts the bytes that formats account for. The highest is the likeliest to be right.
	score      int
	hasEnglish bool
}

// read returns the best way to cover the clauses of a text with formats, each of which
// may span several.
func (r *recogniser) read(text string) reading {
	if known, found := r.known[text]; found {
		return known
	}
	bare := strings.TrimLeft(text, " ")
	clauses := clausesOf(bare)
	// from[i] is the best reading of the clauses from i on.
	from := make([]reading, len(clauses)+1)
	for i, first := range slices.Backward(clauses) {
		for j := i; j < len(clauses) && r.steps <= maxSteps; j++ {
			part, joint := bare[first.start:clauses[j].end], ""
			if j+1 < len(clauses) {
				joint = bare[clauses[j].end:clauses[j+1].start]
			}
			head, found := r.match(part, joint == ": ")
			if !found && j > i {
				continue
			} else if !found {
				head = reading{text: part, hasEnglish: isProse(part)}
			}
			// A format that spans clauses wins a tie with the same words in parts.
			if rest := from[j+1]; j == i || head.score+rest.score >= from[i].score {
				from[i] = reading{head.text + joint + rest.text, head.score + rest.score, head.hasEnglish || rest.hasEnglish}
			}
		}
	}
	from[0].text = text[:len(text)-len(bare)] + from[0].text
	r.known[text] = from[0]
	return from[0]
}

// match finds the best format for the whole of a text. What stands before a colon may be
// a place, such as the name of a file, so no loose format is tried on that.
func (r *recogniser) match(text string, mayBePlace bool) (best reading, found bool) {
	for _, p := range r.patterns {
		r.steps++
		literals := p.english.literals
		if p.isLoose && mayBePlace || !strings.HasPrefix(text, literals[0]) || !strings.HasSuffix(text, literals[len(literals)-1]) {
			continue
		}
		arguments := make([]reading, len(p.english.verbs))
		if !r.matchFrom(p, 0, text[len(literals[0]):], arguments) {
			continue
		}
		if candidate := p.reading(arguments); candidate.score > best.score {
			best, found = candidate, true
		}
	}
	return best, found
}

// matchFrom reports whether a text fits a pattern from its verb i on, and fills in the arguments.
func (r *recogniser) matchFrom(p *pattern, i int, text string, arguments []reading) bool {
	if i == len(arguments) {
		return text == ""
	}
	next := p.english.literals[i+1]
	for end := range outsideQuotes(text) {
		if r.steps++; r.steps > maxSteps {
			return false
		}
		if rest, found := strings.CutPrefix(text[end:], next); found && r.matchFrom(p, i+1, rest, arguments) {
			if arguments[i], found = r.argument(p, i, text[:end]); found {
				return true
			}
		}
		if startsWithJoint(text[end:]) && !p.maySpanClauses(i) {
			return false
		}
	}
	return false
}

var (
	wholeNumber   = regexp.MustCompile(`^-?\d+$`)
	groupedNumber = regexp.MustCompile(`^\d{1,3}(,\d{3})+$`)
)

// argument reads the text of a pattern's verb i, if that verb could have written it.
func (r *recogniser) argument(p *pattern, i int, text string) (reading, bool) {
	r.steps += len(text)
	switch v := p.english.verbs[i]; {
	case (v.letter == 'd' || v.isPhrase) && groupedNumber.MatchString(text):
		n, err := strconv.Atoi(strings.ReplaceAll(text, ",", ""))
		return reading{text: r.language.T("%d", n)}, err == nil
	case v.letter == 'd':
		return reading{text: text}, wholeNumber.MatchString(text) || isList(text)
	case v.letter == 'q':
		quotation, err := strconv.QuotedPrefix(text)
		return reading{text: text}, err == nil && quotation == text || isList(text)
	case !v.isPhrase:
		return reading{text: text}, !p.isLoose || text != "" && (!strings.Contains(text, " ") || !isProse(text))
	case isFileName(text):
		return reading{text: text}, true
	default:
		phrase := r.read(text)
		return phrase, !phrase.hasEnglish || p.english.isClause(i)
	}
}

// isList reports whether a text is a slice, as fmt writes one.
func isList(text string) bool { return strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") }

func (p *pattern) reading(arguments []reading) reading {
	whole := reading{score: p.size}
	for _, argument := range arguments {
		whole.score += argument.score
		whole.hasEnglish = whole.hasEnglish || argument.hasEnglish
	}
	whole.text = p.translated.fill(func(wanted verb) string {
		if i := slices.IndexFunc(p.english.verbs, func(v verb) bool { return v.argument == wanted.argument }); i >= 0 {
			return arguments[i].text
		}
		return "" // A test finds such a translation.
	})
	return whole
}
