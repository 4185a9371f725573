package wordlist

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// ParseCodePage reads a name such as "windows-1252" or "macintosh". It returns
// nil for no name and for Unicode, which needs none.
func ParseCodePage(name string) (*charmap.Charmap, error) {
	name = strings.ToLower(name)
	if name == "" || strings.HasPrefix(name, "utf") {
		return nil, nil
	}
	if plain := strings.NewReplacer("-", "", "_", "").Replace(name); plain == "macroman" {
		return charmap.Macintosh, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		found, _ = ianaindex.IANA.Encoding(name) // An unknown name gives nil.
	}
	if page, ok := found.(*charmap.Charmap); ok {
		return page, nil
	}
	return nil, fmt.Errorf("%.30q is not a code page that can be read; use one such as windows-1252, windows-1254, macintosh or cp850, or save the file as UTF-8", name)
}

// A locale is what the computers of a language's speakers save when they do not
// save Unicode.
type locale struct {
	codePages []string
	// inWords holds what may stand inside a word besides ASCII, in lower case.
	inWords string
}

var (
	western  = []string{"windows-1252", "macintosh", "cp850"}
	cyrillic = []string{"windows-1251", "x-mac-cyrillic", "cp866"}

	locales = map[wordsearch.Language]locale{
		"de": {western, "äöüßé’"},
		"el": {[]string{"windows-1253", "iso-8859-7"}, "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ"},
		"en": {western, "áàâäãåçéèêëíîïñóôöõøúûüß’–—"},
		"es": {western, "áéíóúüñ"},
		"fr": {western, "àâæçéèêëîïôœùûüÿ’"},
		"it": {western, "àèéìòù’"},
		"nl": {western, "áéèëïóöü’"},
		"pl": {[]string{"windows-1250", "iso-8859-2", "cp852"}, "ąćęłńóśźż"},
		"pt": {western, "áàâãçéêíóôõúü"},
		"ru": {cyrillic, "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"},
		"sv": {western, "åäöé"},
		"tr": {[]string{"windows-1254"}, "âçğıîöşûü’"},
		"uk": {cyrillic, "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя’"},
	}
)

// decode returns a file's text. Nothing in a legacy file names its code page,
// so one is assumed only if no other gives words that the language could have.
func (r Reader) decode(path string, data []byte) (string, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format.start)) {
			return "", fmt.Errorf("%s is %s", path, format.advice)
		}
	}
	text, err := userfile.Decode(data, r.CodePage)
	if err == nil {
		return text.Content, nil
	}
	refusal := fmt.Errorf("%s: %w", path, err)
	if !errors.Is(err, userfile.ErrNotUnicode) {
		return "", refusal
	}

	home := locales[r.Language]
	var likely, readings []string
	var place Place
	assumed := ""
	for _, name := range home.codePages {
		page, _ := ParseCodePage(name) // A test reads every name.
		text, err := userfile.Decode(data, page)
		if err != nil {
			continue
		}
		line, sample := firstBeyondASCII(text.Content)
		place = lineOf(path, line)
		readings = append(readings, fmt.Sprintf("%.40q with --encoding %s", sample, name))
		if home.couldWrite(text.Content) && !slices.Contains(likely, text.Content) {
			likely, assumed = append(likely, text.Content), fmt.Sprintf("%s, which gives %.40q", name, sample)
		}
	}
	switch {
	case len(readings) == 0:
		return "", fmt.Errorf("%w, or name its --encoding", refusal)
	case len(likely) != 1:
		return "", place.Errorf("the file is not in UTF-8 and its encoding is unclear: this reads %s; give the right --encoding or --lang, or save the file as UTF-8",
			strings.Join(readings, ", "))
	}
	r.warnf(place, "the file is not in UTF-8 and was read as %s; if that is wrong, use --encoding", assumed)
	return likely[0], nil
}

func isBeyondASCII(r rune) bool { return r > unicode.MaxASCII }

func firstBeyondASCII(text string) (line int, entry string) {
	at := max(0, strings.IndexFunc(text, isBeyondASCII))
	entry = text[1+strings.LastIndexAny(text[:at], "\n\t,;"):]
	if end := strings.IndexAny(entry, "\n\t,;"); end >= 0 {
		entry = entry[:end]
	}
	return 1 + strings.Count(text[:at], "\n"), entry
}

// couldWrite reports whether text looks like the language rather than like a
// wrong code page, which gives stray symbols, foreign letters and "niÒo".
func (l locale) couldWrite(text string) bool {
	const betweenWords = "‘’“”„«»–—…•¿¡\u00a0"
	letters := []rune(" " + text + " ")
	isWestern, run := slices.Equal(l.codePages, western), 0
	for i, r := range letters {
		if !isBeyondASCII(r) {
			run = 0
			continue
		}
		before, after := letters[i-1], letters[i+1]
		if strings.ContainsRune(betweenWords, r) && (!unicode.IsLetter(before) || !unicode.IsLetter(after) || unicode.IsSpace(r)) {
			continue
		}
		native := strings.ContainsRune(l.inWords, unicode.ToLower(r)) || r == 'İ'
		oddCase := unicode.IsUpper(r) && unicode.IsLower(before) || unicode.IsLower(r) && r != 'ß' && unicode.IsUpper(after)
		// Greek or Cyrillic in a Western code page is a row of accented letters.
		run++
		if !native || oddCase || isWestern && run > 2 {
			return false
		}
	}
	return true
}
