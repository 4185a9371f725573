package wordlist

import (
	"regexp"
	"strings"
)

// An item is an entry as it is typed: a bullet or number, the word, and its clue.
type item struct {
	word, clue string
	// marked says that a bullet, check box or number was dropped.
	marked bool
	number number
	// quoted says that the word was in double quotes, so it is as the user wants it.
	quoted bool
	// described says that the clue follows a colon or dash, and so runs to the line's end.
	described bool
}

const (
	// bulletSigns need no space after them. Word's own are private characters.
	bulletSigns = `•·▪▫■□◦○●‣⁃◆◇►▶➢➤→・☐☑☒✓✔\x{f0a7}\x{f0b7}`
	quotedWord  = `"((?:[^"]|"")*)"`
)

var (
	bullets = regexp.MustCompile(`^(?:[-*+–—>] |[` + bulletSigns + `] ?|\[[ xX✓]?\] ?)+`)
	// wordNoteClue matches every text. A colon before a digit, as in 10:30, starts no clue.
	wordNoteClue = regexp.MustCompile(`^(?:` + quotedWord + `|(.+?))(?: ?[(（]([^()（）]+)[)）])?(?:(?: ?[:：] | (?:--?|[–—]) )(.+)| ?[:：]([^\d\s].*))?$`)
)

// parseItem reads clean text that is not empty.
func parseItem(text string) item {
	var it item
	if rest := text[len(bullets.FindString(text)):]; rest != "" {
		text, it.marked = rest, rest != text
	}
	it.number, text = cutNumber(text)
	if rest := bullets.ReplaceAllString(text, ""); it.number.sure && rest != "" { // "1. [ ] anchor"
		text = rest
	}
	parts := wordNoteClue.FindStringSubmatch(text)
	quoted, plain, note, clue := parts[1], parts[2], parts[3], parts[4]+parts[5]
	it.word, it.quoted = strings.TrimSpace(strings.ReplaceAll(quoted, `""`, `"`)+plain), plain == ""
	it.clue, it.described = joinClues(note, clue), clue != ""
	return it
}

// joinClues makes "(noun) a crop" of a word's note and its clue.
func joinClues(note, clue string) string {
	if note == "" || clue == "" {
		return note + clue
	}
	return "(" + note + ") " + clue
}

// Quote returns a word as a line of a text file that is read back as that word.
func Quote(word string) string {
	if word != "" && (parseItem(word) != item{word: word} || isHeading(word) || strings.ContainsAny(word, wordSeparators+`"#`)) {
		return `"` + strings.ReplaceAll(word, `"`, `""`) + `"`
	}
	return word
}
