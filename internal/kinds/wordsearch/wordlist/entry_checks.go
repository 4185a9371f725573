package wordlist

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	// lostSign matches what the grid leaves out, but for what any word may have.
	lostSign = regexp.MustCompile(`[^\PP.'’‘-]|\s-|-\s`)
	// keptNumber matches a word whose start may be numbering.
	keptNumber = regexp.MustCompile(`^(?:\d.*\pL{3}|(?:\p{Ll}|[ivx]+|[IVX]{2,})\. |[ox] |-)`)
	// ordinal matches the start of "4th of July" and "3D printer", which is no numbering.
	ordinal = regexp.MustCompile(`(?i)^\d+(?:st|nd|rd|th|-?d)\b`)
	// leftover matches the end of a sentence, a dictionary's "brisk adj.", and a
	// page's "Page 1 of 2".
	leftover = regexp.MustCompile(`^and | \p{Ll}+\.$| \d+ \pL+ \d+$`)
	// innerStop matches dots that set the parts of a line apart.
	innerStop = regexp.MustCompile(`\.\.+ ?\pL|\pL{3}\. \p{Ll}| \d+\. `)
	// listInClue matches a clue that may be more words, or more words with clues.
	listInClue = regexp.MustCompile(`^[^ ,;、，]+(?:[,;、，] ?[^ ,;、，]+)+$|^(?:[^ ,;]+(?: [^ ,;]+)?[,;] ?){2}|[,;][^,;]+(?:: | - )|^\S+ - \S+`)

	lostLetter       = regexp.MustCompile(`\?[\pL?]`)
	spreadsheetError = regexp.MustCompile(`^#(?:N/A|[\pL/0¡¿]+[!?])$`)
)

// maxPhrase is the most words in an entry that does not look like a sentence.
const maxPhrase = 5

// warnOfDoubts names an entry that loses a sign in the grid or looks like no word.
// It catches what the grammar does not know.
func (r Reader) warnOfDoubts(it item, from cell) {
	switch word, sign := it.word, lostSign.FindString(it.word); {
	case sign != "":
		r.warnf(from.Place, "%.80q is read as one word, without its %q; if it is not one, retype it", word, strings.TrimSpace(sign))
	case !strings.ContainsFunc(word, unicode.IsLetter):
		r.warnf(from.Place, "%.80q has no letters, and is read as a word; remove it if it is not one", word)
	case it.quoted:
	case keptNumber.MatchString(word) && !ordinal.MatchString(word):
		r.warnf(from.Place, "%.80q is read whole; if it starts with numbering or a bullet remove that, and if not put it in double quotes", word)
	case strings.Count(word, " ") >= maxPhrase || innerStop.MatchString(word) || from.gapped && strings.Contains(word, " "):
		r.warnf(from.Place, "%.80q is read as one phrase; if it is several words put commas between them, and if it has a clue put a colon before that", word)
	case leftover.MatchString(word):
		r.warnf(from.Place, "%.80q is read whole; remove what is no part of the word, or put it in double quotes to confirm", word)
	}
	if it.described && listInClue.MatchString(it.clue) {
		r.warnf(from.Place, "%.80q is read as the clue of %.40q; if it is more words, give each a line, or use {themes} A for a theme and its words on each line", it.clue, it.word)
	}
}

// checkDamage catches damage that would otherwise pass as punctuation, and so
// be left out of the grid silently.
func (r Reader) checkDamage(entry Entry) error {
	switch text := entry.Text; {
	case spreadsheetError.MatchString(text):
		return entry.Place.Errorf("%.80q is a spreadsheet's error, not a word; mend the cell", text)
	case lostLetter.MatchString(text):
		return entry.Place.Errorf(`%.80q has "?" where a letter was lost in saving; retype it and save the file as UTF-8`, text)
	case strings.HasSuffix(text, "?") && !strings.ContainsAny(text, " ¿"):
		r.warnf(entry.Place, `%.80q ends in "?"; if a letter was lost in saving, retype it and save the file as UTF-8`, text)
	case strings.ContainsAny(text, "ÂÃÄÅÎÏÐÑâ"):
		// UTF-8 that was opened as Windows-1252 and saved again.
		meant, err := charmap.Windows1252.NewEncoder().String(text)
		if err == nil && utf8.ValidString(meant) {
			return entry.Place.Errorf("%.80q looks like %.80q garbled by a wrong encoding; retype it and save the file as UTF-8", text, meant)
		}
	}
	return nil
}
