package wordlist

import (
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/spreadsheet"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A File is one that holds lists.
type File struct {
	Name string
	Data []byte
}

// mostFiles is how many lists still get a file each.
const mostFiles = 12

// Write returns files from which a [Reader] with no settings but the language reads the
// lists again. They are plain text wherever that keeps the titles and the clues.
func Write(language wordsearch.Language, lists []List) ([]File, error) {
	if len(lists) > mostFiles {
		if file, ok := bestFile(language, lists, asTable("Word lists", lists...)); ok {
			return []File{file}, nil
		}
	}
	files := make([]File, len(lists))
	for i, list := range lists {
		var ok bool
		if files[i], ok = bestFile(language, lists[i:i+1], asText(list), asTable(list.Title, list), asColumn(list)); !ok {
			return nil, problem.Errorf("the list %.40q cannot be written as a file that gives the same title and words", list.Title)
		}
	}
	return files, nil
}

// bestFile returns, of the files that are read as the lists, the first with the fewest warnings.
func bestFile(language wordsearch.Language, lists []List, files ...File) (best File, found bool) {
	fewest := 0
	for _, file := range files {
		file.Name = userfile.PortableName(file.Name)
		r := Reader{Files: fstest.MapFS{file.Name: {Data: file.Data}}, Language: language, Header: HeaderAuto, Warnings: new(problem.Warnings)}
		read, err := r.Lists(file.Name)
		if err == nil && slices.EqualFunc(read, lists, List.sameAs) && (!found || len(*r.Warnings) < fewest) {
			best, found, fewest = file, true, len(*r.Warnings)
		}
		if found && fewest == 0 {
			break
		}
	}
	return best, found
}

func (l List) sameAs(other List) bool {
	return l.Title == other.Title && slices.EqualFunc(l.Entries, other.Entries, func(a, b Entry) bool { return a.Text == b.Text && a.Clue == b.Clue })
}

func (e Entry) line() string {
	if e.Clue == "" {
		return Quote(e.Text)
	}
	return Quote(e.Text) + ": " + e.Clue
}

// asText leaves the title to the file's name.
func asText(list List) File {
	var text strings.Builder
	for _, entry := range list.Entries {
		text.WriteString(entry.line() + "\n")
	}
	return File{list.Title + ".txt", []byte(text.String())}
}

func asTable(name string, lists ...List) File {
	rows := [][]string{{"Word", "Clue", "Theme"}}
	for _, list := range lists {
		for _, entry := range list.Entries {
			rows = append(rows, []string{Quote(entry.Text), entry.Clue, list.Title})
		}
	}
	return File{name + ".csv", spreadsheet.WriteCSV(rows)}
}

// asColumn keeps a title that ends in a colon, which only a table of columns does.
func asColumn(list List) File {
	rows := [][]string{{"Unused", list.Title}}
	for _, entry := range list.Entries {
		rows = append(rows, []string{"", entry.line()})
	}
	return File{list.Title + ".csv", spreadsheet.WriteCSV(rows)}
}
