package wordlist

import (
	"regexp"
	"strings"
)

// entryInLine matches an entry of a line: in quotes, or up to the next separator.
var entryInLine = regexp.MustCompile(`\s*(?:"((?:[^"]|"")*)"\s*(?:[,;\t]|$)|([^,;\t]*)(?:[,;\t]|$))`)

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && strings.TrimLeft(line, "#") == "" || strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

// readPlainText reads entries that are set apart by line ends, commas, semicolons or
// tabs, as a table of one column.
func (r Reader) readPlainText(path, text string) (table, error) {
	t := table{title: r.titleOf(path)}
	number, whole, split := 0, 0, 0
	var firstSplit Entry
	for line := range strings.SplitSeq(text, "\n") {
		if number++; strings.TrimSpace(line) == "" {
			t.blankAfterFirst = t.blankAfterFirst || len(t.rows) == 1
			continue
		}
		if isComment(line) {
			continue
		}
		place, before := lineOf(path, number), len(t.rows)
		if len(t.rows)+strings.Count(line, ",")+strings.Count(line, ";")+strings.Count(line, "\t") >= maxCells {
			return table{}, tooManyEntries(place)
		}
		for _, match := range entryInLine.FindAllStringSubmatch(line, -1) {
			if entry := cleanText(strings.ReplaceAll(match[1], `""`, `"`) + match[2]); entry != "" {
				t.rows = append(t.rows, []Entry{{Text: entry, Place: place}})
			}
		}
		if len(t.rows)-before <= 1 {
			whole++
		} else if split++; split == 1 {
			firstSplit = Entry{Text: cleanText(line), Place: place}
		}
	}
	if 0 < split && split < whole {
		r.warnf(firstSplit.Place, "%.80q was read as several words; if it is one, put it in double quotes", firstSplit.Text)
	}
	if len(t.rows) == 1 && strings.Count(t.rows[0][0].Text, " ") > 1 {
		r.warnf(t.rows[0][0].Place, "%.80q was read as one phrase; if it is several words, put commas between them", t.rows[0][0].Text)
	}
	return t, nil
}
