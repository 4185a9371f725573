package wordlist

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

var (
	lostLetter       = regexp.MustCompile(`\?[\pL?]`)
	spreadsheetError = regexp.MustCompile(`^#(?:N/A|[\pL/0¡¿]+[!?])$`)
)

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
