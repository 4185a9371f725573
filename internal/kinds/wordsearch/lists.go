package wordsearch

import (
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/internal/kinds/wordsearch/wordlist"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func (o ReadingOptions) reader(files fs.FS) (wordlist.Reader, error) {
	language, err := wordsearch.ParseLanguage(o.Lang)
	if err != nil {
		return wordlist.Reader{}, problem.In("lang", err)
	}
	encoding, err := userfile.ParseEncoding(o.Encoding)
	if err != nil {
		return wordlist.Reader{}, problem.In("encoding", err)
	}
	return wordlist.Reader{
		Files: files, Language: language, Encoding: encoding, Header: o.Header, Sheets: nonEmpty(o.Sheet),
		Columns: wordlist.Columns{Words: nonEmpty(o.Words), Clues: o.Clues, Themes: o.Themes}, Warnings: new(problem.Warnings),
	}, nil
}

// nonEmpty leaves out the value of a variable that is set to nothing.
func nonEmpty(values []string) []string {
	return slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
}

// A list is a user's list, spelled for the grid.
type list struct {
	title  string
	place  wordlist.Place
	words  []wordsearch.Word
	places map[string]wordlist.Place // by letters
}

// spellList keeps the first of the entries that have the same letters.
func spellList(reader wordlist.Reader, source wordlist.List, spell func(string) (wordsearch.Word, error)) (list, error) {
	l := list{title: source.Title, place: source.Place, places: map[string]wordlist.Place{}}
	for _, entry := range source.Entries {
		word, err := spell(entry.Text)
		if err != nil {
			return list{}, entry.Place.Errorf("%w", err)
		}
		if word.Clue = entry.Clue; len(word.Clue) > maxText {
			return list{}, entry.Place.Errorf("the clue %.30q… is longer than %d bytes; shorten it", word.Clue, maxText)
		}
		if first, repeated := l.places[word.Letters]; repeated {
			reader.Warnings.Add("", string(entry.Place), "%q repeats %s, which is at %s; only the first is kept", entry.Text, word.Letters, first)
			continue
		}
		l.words, l.places[word.Letters] = append(l.words, word), entry.Place
	}
	if reader.Language == wordsearch.English {
		l.suggestLanguage(reader)
	}
	return l, nil
}

// suggestLanguage speaks up where the default language would give a Turkish
// word the wrong capitals, or other words the wrong filler.
func (l list) suggestLanguage(reader wordlist.Reader) {
	for _, word := range l.words {
		for _, letter := range word.Text {
			var advice string
			switch {
			case strings.ContainsRune("ıİğĞ", letter):
				advice = "Turkish, add {lang} tr"
			case unicode.Is(unicode.Cyrillic, letter):
				advice = "Russian or Ukrainian, add {lang} ru or uk"
			case unicode.Is(unicode.Greek, letter):
				advice = "Greek, add {lang} el"
			default:
				continue
			}
			reader.Warnings.Add("", string(l.places[word.Letters]), "%q is spelled by the rules of English; if the list is in "+advice, word.Text)
			return
		}
	}
}

func readLists(reader wordlist.Reader, paths []string, mostWords int) ([]list, error) {
	spell := func(text string) (wordsearch.Word, error) { return wordOf(reader.Language, text) }
	reader.MaxWords = mostWords
	var lists []list
	for _, path := range paths {
		sources, err := reader.Lists(path)
		if err != nil && filepath.Base(path) == showClues {
			return nil, problem.Errorf("%w; to print clues in place of words, set {list-shows}", err)
		}
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			list, err := spellList(reader, source, spell)
			switch {
			case err != nil:
				return nil, err
			case len(list.title) > maxText:
				return nil, list.place.Errorf("the title %.30q… is longer than %d bytes; shorten it", list.title, maxText)
			case len(list.words) > mostWords && mostWords == maxDrawnFrom:
				return nil, list.place.Errorf("the list has %d words and the limit is %d; split the list", len(list.words), mostWords)
			case len(lists) == maxLists:
				return nil, list.place.Errorf("an order holds at most %d lists; split it", maxLists)
			}
			lists = append(lists, list)
		}
	}
	return lists, nil
}

// readBlocklists returns the words of all the files, in grid letters.
func readBlocklists(reader wordlist.Reader, paths []string) ([]string, error) {
	blocked := map[string]bool{}
	for _, path := range nonEmpty(paths) {
		entries, err := reader.Blocklist(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			word, err := reader.Language.Word(entry.Text)
			if err != nil {
				return nil, entry.Place.Errorf("%w", err)
			}
			blocked[word.Letters] = true
		}
		if len(blocked) > wordsearch.MaxBlocked {
			return nil, fmt.Errorf("%s brings the blocked words to %d and the limit is %d; shorten it", path, len(blocked), wordsearch.MaxBlocked)
		}
	}
	return slices.Sorted(maps.Keys(blocked)), nil
}
