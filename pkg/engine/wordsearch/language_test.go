package wordsearch_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func TestSpelling(t *testing.T) {
	for language, spellings := range map[wordsearch.Language]map[string]string{
		"en": {"ice cream": "ICECREAM", "x-ray": "XRAY", "café": "CAFÉ", "o’clock": "OCLOCK", "ﬁsh": "FISH", "Apollo 11": "APOLLO11", "მზე": "მზე", "ᲛᲖᲔ": "მზე"},
		"tr": {"izmir": "İZMİR", "ırmak": "IRMAK", "çiğdem": "ÇİĞDEM", "İZMİR": "İZMİR", "I\u0307zmir": "İZMİR", "Isparta": "ISPARTA", "kâğıt": "KAĞIT", "millî": "MİLLİ"},
		"es": {"niño": "NIÑO", "nin\u0303o": "NIÑO", "camión": "CAMION", "camio\u0301n": "CAMION", "pingüino": "PINGUINO"},
		"de": {"Straße": "STRASSE", "STRAẞE": "STRASSE", "Käse": "KÄSE"},
		"fr": {"cœur": "COEUR", "garçon": "GARCON", "l'été": "LETE"},
		"pt": {"coração": "CORAÇAO"},
		"el": {"σκύλος": "ΣΚΥΛΟΣ", "προϊόν": "ΠΡΟΙΟΝ"},
		"ru": {"кошка": "КОШКА", "ёжик": "ЁЖИК", "чай": "ЧАЙ", "за\u0301мок": "ЗАМОК"},
		"uk": {"їжак": "ЇЖАК", "мʼяч": "МЯЧ"},
		"pl": {"żółw": "ŻÓŁW"},
	} {
		for text, want := range spellings {
			if word, err := language.Word(text); err != nil || word.Letters != want {
				t.Errorf("%s %q: got %q, %v, want %s", language, text, word.Letters, err, want)
			}
		}
	}
}

func TestWordsThatCannotBeHidden(t *testing.T) {
	for text, want := range map[string]string{
		"cat🐱": "U+1F431", "C++": "not a letter", "a": "too short", "--": "too short",
		"q\u0301q": "mark U+0301", strings.Repeat("a", 65): "65 letters",
		"केला": "the Devanagari script, which is not supported", "น้ำ": "the Thai script, which", "سَمَك": "the Arabic script, which",
	} {
		if _, err := wordsearch.English.Word(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestOffensiveWordsAreSpelledForTheGrid(t *testing.T) {
	for language, words := range map[wordsearch.Language][]string{"en": {"SHIT", "PUTA"}, "es": {"COÑO", "CABRON"}, "tr": {"SİK", "GÖT", "SHIT", "SHİT"}} {
		for _, word := range words {
			if !slices.Contains(language.Offensive(), word) {
				t.Errorf("%s lacks %s", language, word)
			}
		}
	}
}

func TestParseLanguage(t *testing.T) {
	for code, want := range map[string]wordsearch.Language{"ES": "es", "pt-BR": "pt", "tr_TR": "tr", "ja": "", "": "", "und": ""} {
		if got, err := wordsearch.ParseLanguage(code); (err == nil) != (want != "") || err == nil && got != want {
			t.Errorf("%q: got %q, %v, want %q", code, got, err, want)
		}
	}
}

func FuzzParsers(f *testing.F) {
	for _, seed := range []string{"çiğdem", "12x9", "15", "E,S", "pt-BR", "ǅ ŉ ß", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range wordsearch.Languages() {
			word, err := language.Word(text)
			if err != nil {
				continue
			}
			if strings.ContainsFunc(word.Letters, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
				t.Errorf("%s spells %q as %q", language, text, word.Letters)
			}
			if again, err := language.Word(word.Text); err != nil || again != word {
				t.Errorf("%s reads %q as %q, and that as %q, %v", language, text, word, again, err)
			}
		}
		if size, err := wordsearch.ParseSize(text); err == nil {
			if again, err := wordsearch.ParseSize(size.String()); err != nil || again != size {
				t.Errorf("%q reads as %v, and that as %v, %v", text, size, again, err)
			}
		}
		if directions, err := wordsearch.ParseDirections(text); err == nil && (len(directions) == 0 || !slices.IsSorted(directions)) {
			t.Errorf("%q reads as %v", text, directions)
		}
		if language, err := wordsearch.ParseLanguage(text); err == nil && !slices.Contains(wordsearch.Languages(), language) {
			t.Errorf("%q reads as %q", text, language)
		}
	})
}
