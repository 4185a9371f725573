package wordsearch

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// A Language decides how words are spelled in the grid, and which letters fill
// the rest. It is a two-letter code; see [Languages].
type Language string

// English leaves accented letters as they are, so it also serves languages
// that have no rules of their own here.
const English Language = "en"

// Languages returns the languages that have rules, in alphabetical order.
func Languages() []Language { return slices.Sorted(maps.Keys(alphabets)) }

// ParseLanguage reads a code such as "es", "ES" or "pt-BR".
func ParseLanguage(code string) (Language, error) {
	if tag, err := language.Parse(code); err == nil {
		base, _, _ := tag.Raw()
		code = base.String()
	}
	return Language(code), Language(code).validate()
}

func (l Language) validate() error {
	if _, known := alphabets[l]; !known {
		return fmt.Errorf("there are no rules for the language %.20q; use one of %v, where en keeps every letter as it is", string(l), Languages())
	}
	return nil
}

// Word spells text for the grid: in capitals, without spaces and punctuation,
// and with only those accents that make a letter of the language's alphabet.
// Digits stay, and Georgian gets no capitals. Emoji and other symbols are an error, and so is a word of fewer
// than two letters or more than [MaxSide].
func (l Language) Word(text string) (Word, error) {
	text = norm.NFC.String(text)
	letters, err := l.Spell(text)
	switch length := utf8.RuneCountInString(letters); {
	case err != nil:
		return Word{}, err
	case length < 2:
		return Word{}, fmt.Errorf("%.80q is too short to hide; use words of 2 letters or more", text)
	case length > MaxSide:
		return Word{}, fmt.Errorf("%.30q… has %d letters and the largest grid is %d × %[3]d; shorten it, or put commas between its words", text, length, MaxSide)
	}
	return Word{Text: text, Letters: letters}, nil
}

// Spell returns the letters of [Language.Word], for text of any length.
func (l Language) Spell(text string) (string, error) {
	if err := l.validate(); err != nil {
		return "", err
	}
	var kept strings.Builder
	for _, r := range norm.NFC.String(text) {
		switch {
		case isIgnored(r):
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			kept.WriteRune(r)
		default:
			return "", fmt.Errorf("%.80q has %#U, which is not a letter; remove it or spell it out", text, r)
		}
	}
	letters := strings.Map(lowerGeorgian, l.capitals(norm.NFKC.String(kept.String())))
	var previous rune
	for _, r := range letters {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return "", markError(text, previous, r)
		}
		previous = r
	}
	return letters, nil
}

// lowerGeorgian undoes the capitals that Unicode has for Georgian, which is written
// without any.
func lowerGeorgian(r rune) rune {
	if '\u1c90' <= r && r <= '\u1cbf' {
		return unicode.ToLower(r)
	}
	return r
}

// markError offers no cure, since the word would be misspelled without its mark.
func markError(text string, letter, mark rune) error {
	if unicode.IsLetter(letter) && scriptIndex(letter) < 0 && !unicode.Is(unicode.Variation_Selector, mark) {
		return fmt.Errorf("%.80q is in the %s script, which is not supported: a square cannot hold a letter with its marks", text, scriptOf(letter))
	}
	return fmt.Errorf("%.80q has the mark %U, which forms no single character with its letter; such letters are not supported", text, mark)
}

// isIgnored holds for what separates the parts of a word, including the accents
// that people type for an apostrophe.
func isIgnored(r rune) bool {
	return unicode.IsSpace(r) || unicode.In(r, unicode.P, unicode.Cf) || strings.ContainsRune("`´ʼʻ", r)
}

func (l Language) capitals(text string) string {
	tag := language.Make(string(l))
	upper := cases.Upper(tag)
	if l == English {
		return norm.NFC.String(upper.String(text))
	}
	// Accents go while the word is in lower case, so that Turkish Î becomes İ.
	var plain strings.Builder
	for _, r := range cases.Lower(tag).String(text) {
		if strings.ContainsRune(alphabets[l].letters, unicode.ToUpper(r)) {
			plain.WriteRune(r)
			continue
		}
		for _, part := range norm.NFD.String(string(r)) {
			if !isAccent(part) {
				plain.WriteRune(part)
			}
		}
	}
	return ligatures.Replace(norm.NFC.String(upper.String(plain.String())))
}

// isAccent holds for the combining marks of Latin, Greek and Cyrillic. Those of
// other scripts are vowels or change the letter, and may not be dropped.
func isAccent(r rune) bool { return '\u0300' <= r && r <= '\u036f' }

var ligatures = strings.NewReplacer("Œ", "OE", "Æ", "AE")

// Offensive returns, in grid letters, the built-in words that no puzzle in the
// language may show. The English, Spanish and Turkish lists apply to every
// language, since a reader may know more than one.
func (l Language) Offensive() []string {
	if words, known := spelledOffensive[l]; known {
		return slices.Clone(words())
	}
	return l.spellOffensive()
}

// spelledOffensive keeps what would otherwise be most of the cost of [New].
var spelledOffensive = func() map[Language]func() []string {
	spelled := map[Language]func() []string{}
	for language := range alphabets {
		spelled[language] = sync.OnceValue(language.spellOffensive)
	}
	return spelled
}()

func (l Language) spellOffensive() []string {
	var words []string
	for home, list := range offensive {
		// In a Turkish grid an English word offends with either I or İ.
		for word := range strings.FieldsSeq(list) {
			words = append(words, home.capitals(word), l.capitals(word))
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}
