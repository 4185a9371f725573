package i18n

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// holdsMessages reports whether a file has the formats of errors, warnings and summaries.
// These reach the console as finished English, from storage or another process, so they
// are recognised by their formats and not looked up.
func holdsMessages(file string) bool { return strings.HasPrefix(path.Base(file), "messages") }

// A pattern recognises the messages of one format.
type pattern struct {
	// literal is the longest part that every such message has, to spare most matching.
	literal string
	english *regexp.Regexp
	// verbs has the letter and the argument of each group of english.
	verbs      []verb
	translated string
}

type verb struct {
	letter   byte
	argument int
}

var (
	verbSyntax = regexp.MustCompile(`%[-+# 0]*\d*(?:\.\d+)?(?:\[(\d+)\])?([a-zA-Z%])`)
	mention    = regexp.MustCompile(`\{([a-z][a-z0-9-]*)\}`)
)

// replaceVerbs gives fill each verb of a format, and literal the text between them.
func replaceVerbs(format string, literal func(string) string, fill func(verb) string) string {
	var text strings.Builder
	end, argument := 0, 0
	for _, at := range verbSyntax.FindAllStringSubmatchIndex(format, -1) {
		text.WriteString(literal(format[end:at[0]]))
		if end = at[1]; format[at[4]] == '%' {
			text.WriteString("%")
			continue
		}
		if argument++; at[2] >= 0 {
			argument, _ = strconv.Atoi(format[at[2]:at[3]]) // It is digits.
		}
		text.WriteString(fill(verb{format[at[4]], argument}))
	}
	return text.String() + literal(format[end:])
}

func asFlags(format string) string { return mention.ReplaceAllString(format, "--$1") }

func compilePatterns(formats map[string]string) ([]pattern, error) {
	var patterns []pattern
	for _, format := range slices.Sorted(maps.Keys(formats)) {
		p := pattern{translated: asFlags(formats[format])}
		expression := replaceVerbs(asFlags(format), func(literal string) string {
			if len(literal) > len(p.literal) {
				p.literal = literal
			}
			return regexp.QuoteMeta(literal)
		}, func(v verb) string {
			p.verbs = append(p.verbs, v)
			return cmp.Or(map[byte]string{'d': `(-?[\d,]+)`, 'q': `("(?:[^"\\]|\\.)*"|'.+?')`}[v.letter], `(.*?)`)
		})
		var err error
		if p.english, err = regexp.Compile("^" + expression + "$"); err != nil {
			return nil, err
		}
		patterns = append(patterns, p)
	}
	// The format that says most is the likeliest to be the one that was used.
	slices.SortStableFunc(patterns, func(a, b pattern) int { return len(b.literal) - len(a.literal) })
	return patterns, nil
}

// maxMessage is longer than any that is worth the matching.
const maxMessage = 2000

// Message translates the parts that it knows of an error, a warning or a summary, and
// leaves the rest in English. Options in it are written as flags, before and after.
func (l *Language) Message(english string) string {
	if len(l.patterns) == 0 {
		return english
	}
	lines := strings.Split(english, "\n")
	for i, line := range lines {
		if len(line) <= maxMessage {
			lines[i] = l.line(line)
		}
	}
	return strings.Join(lines, "\n")
}

func (l *Language) line(english string) string {
	for _, p := range l.patterns {
		if !strings.Contains(english, p.literal) {
			continue
		}
		if groups := p.english.FindStringSubmatch(english); groups != nil {
			return l.fill(p, groups)
		}
	}
	for _, joint := range []string{": ", "; "} {
		if before, after, found := strings.Cut(english, joint); found {
			return l.line(before) + joint + l.line(after)
		}
	}
	return english
}

func (l *Language) fill(p pattern, groups []string) string {
	return replaceVerbs(p.translated, func(literal string) string { return literal }, func(wanted verb) string {
		i := slices.IndexFunc(p.verbs, func(v verb) bool { return v.argument == wanted.argument })
		switch {
		case i < 0:
			return ""
		case p.verbs[i].letter == 'q' || groups[i+1] == groups[0]:
			return groups[i+1] // Quotes hold the user's own text.
		default:
			return l.line(groups[i+1])
		}
	})
}
