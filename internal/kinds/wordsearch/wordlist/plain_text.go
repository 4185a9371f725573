package wordlist

import (
	"regexp"
	"strings"
)

// wordSeparators has the commas and semicolons of East Asian and Arabic text too.
const wordSeparators = ",;\t、，；،؛"

var (
	// entryInLine matches up to the next separator that is outside quotes and brackets.
	entryInLine = regexp.MustCompile(`(?:^\s*\d+、|\B` + quotedWord + `|\([^()]*\)|（[^（）]*）|[^` + wordSeparators + `])+`)
	// markerWithTab is how a word processor's list is pasted. Its tab starts no column.
	markerWithTab = regexp.MustCompile(`(?m)^[ \t]*([-*–—` + bulletSigns + `]|\(?(?:\d{1,4}|\pL|[ivx]+|[IVX]+)[.)])\t`)
	ruleLine      = regexp.MustCompile("^(?:[-=_*~`:] ?){3,}$")

	frontMatter     = regexp.MustCompile(`\A---\n(?:[\w-]+:.*\n|\s+\S.*\n)+---\n`)
	emphasis        = regexp.MustCompile("\\*{1,3}([^*\\s][^*\\n]*)\\*{1,3}|\\b_{1,2}([^_\\n]+)_{1,2}\\b|`([^`\\n]+)`|\\[([^][\\n]+)\\]\\([^()\\s]*\\)")
	markdownHeading = regexp.MustCompile(`^#{1,6} (.+?)(?: #+)?$`)
)

func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "#") && strings.TrimLeft(line, "#") == "" || strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
}

// plainMarkdown drops front matter, emphasis and the addresses of links. Lines keep
// their numbers.
func plainMarkdown(text string) string {
	matter := frontMatter.FindString(text)
	return strings.Repeat("\n", strings.Count(matter, "\n")) + emphasis.ReplaceAllString(text[len(matter):], "$1$2$3$4")
}

// textLine splits a line at its separators, unless its first word has a clue, which
// may have commas of its own.
func textLine(text string, place Place) line {
	l := line{cell: newCell(text, place)}
	for _, piece := range entryInLine.FindAllString(text, -1) {
		if piece = cleanText(piece); piece == "" {
			continue
		}
		it := parseItem(piece)
		if it.described && len(l.items) == 0 {
			return cellLine(newCell(strings.TrimRight(text, wordSeparators+" "), place))
		}
		if it.word != "" {
			l.items = append(l.items, it)
		}
	}
	return l
}

func (r Reader) readPlainText(path, text string) ([]List, error) {
	var lines []line
	number, entries, afterBlank := 0, 0, true
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		place, clean := lineOf(path, number), cleanText(raw)
		if entries += 1 + strings.Count(raw, ",") + strings.Count(raw, ";") + strings.Count(raw, "\t"); entries > maxCells {
			return nil, tooManyEntries(place)
		}
		switch heading := markdownHeading.FindStringSubmatch(clean); {
		case r.markdown && heading != nil:
			lines, afterBlank = append(lines, line{cell: cell{Text: heading[1], Place: place}, heading: true, afterBlank: true}), true
		case isComment(clean):
		case ruleLine.MatchString(clean):
			if !afterBlank && r.Header != HeaderNo {
				lines[len(lines)-1].underlined = true
			}
			afterBlank = true
		default:
			l := textLine(raw, place)
			if l.afterBlank = afterBlank; len(l.items) > 0 {
				lines = append(lines, l)
			}
			afterBlank = len(l.items) == 0
		}
	}
	if r.Columns.Themes != "" {
		return r.listsOfTables(table{r.titleOf(path), themeRows(lines)})
	}
	r.warnOfSplits(lines)
	return r.loneColumn(r.titleOf(path), lines, len(lines) > 1 && lines[1].afterBlank), nil
}

// themeRows makes a row of each "Fruit: fig, plum" or "Fruit, fig, plum".
func themeRows(lines []line) (rows [][]cell) {
	for _, l := range lines {
		var row []cell
		for _, it := range l.items {
			row = append(row, cell{Text: it.word, Place: l.Place})
			if it.described {
				row = append(row, cell{Text: it.clue, Place: l.Place})
			} else if it.clue != "" {
				row[len(row)-1].Text += " (" + it.clue + ")"
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// warnOfSplits names a line that is split unlike the rest of its file.
func (r Reader) warnOfSplits(lines []line) {
	var split []line
	for _, l := range lines {
		if len(l.items) > 1 {
			split = append(split, l)
		}
	}
	if 2*len(split) < len(lines) {
		for _, l := range split {
			r.warnf(l.Place, "%.80q was read as several words; if it is one, put it in double quotes", l.Text)
		}
	}
	if len(lines) == 1 && len(lines[0].items) == 1 && strings.Count(lines[0].items[0].word, " ") > 1 {
		r.warnf(lines[0].Place, "%.80q was read as one phrase; if it is several words, put commas between them", lines[0].Text)
	}
}
