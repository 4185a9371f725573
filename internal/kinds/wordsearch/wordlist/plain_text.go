package wordlist

import (
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/userfile/spreadsheet"
)

// wordSeparators has the commas and semicolons of East Asian and Arabic text too.
const wordSeparators = ",;\t、，；،؛"

var (
	// entryInLine matches up to the next separator that is outside quotes and brackets.
	entryInLine = regexp.MustCompile(`(?:^\s*\d+、|\B` + quotedWord + `|\([^()]*\)|（[^（）]*）|[^` + wordSeparators + `])+`)
	// hollowBullet is how a word processor's second level of bullets is pasted.
	hollowBullet = regexp.MustCompile(`(?m)^[ \t]*o\t([^\t\n]+)$`)
	// markerWithTab is how a word processor's list is pasted. Its tab starts no column.
	markerWithTab = regexp.MustCompile(`(?m)^([ \t]*(?:[-*–—` + bulletSigns + `]|\(?(?:\d{1,4}|\pL|[ivx]+|[IVX]+)[.)]))\t`)
	ruleLine      = regexp.MustCompile("^(?:[-=_*~`:] ?){3,}$")
)

// textLine splits a line at its separators, unless its first word has a clue, which
// may have commas of its own.
func textLine(text string, place Place) line {
	l := line{cell: newCell(text, place), indent: indentOf(text)}
	for _, piece := range entryInLine.FindAllString(text, -1) {
		if piece = spreadsheet.CleanText(piece); piece == "" {
			continue
		}
		it := parseItem(piece)
		if it.described && len(l.items) == 0 {
			whole := cellLine(newCell(strings.TrimRight(text, wordSeparators+" "), place))
			whole.indent = l.indent
			return whole
		}
		if it.word != "" {
			l.items = append(l.items, it)
		}
	}
	l.gapped = l.gapped && len(l.items) == 1
	return l
}

func indentOf(text string) int {
	margin := text[:len(text)-len(strings.TrimLeft(text, " \t"))]
	return len(margin) + (indentStep-1)*strings.Count(margin, "\t")
}

func (r Reader) readPlainText(path, text string) ([]List, error) {
	var lines []line
	var piped pipeTables
	open := r.openList()
	title := r.titleOf(path)
	number, entries, afterBlank := 0, 0, true
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		place, clean := lineOf(path, number), spreadsheet.CleanText(raw)
		if entries += 1 + strings.Count(raw, ",") + strings.Count(raw, ";") + strings.Count(raw, "\t") + strings.Count(raw, "|"); entries > maxCells {
			return nil, tooManyEntries(place)
		}
		switch heading := markdownHeading.FindStringSubmatch(clean); {
		case r.markdown && heading != nil:
			lines, afterBlank = append(lines, line{cell: cell{Text: heading[1], Place: place}, heading: true, afterBlank: true}), true
		case r.markdown && pipeRow.MatchString(clean):
			lines, afterBlank = piped.add(cell{Text: clean, Place: place}, number, title, lines), true
		case spreadsheet.IsComment(clean):
		case ruleLine.MatchString(clean):
			if !afterBlank && r.Header != HeaderNo {
				lines[len(lines)-1].underlined = true
			}
			afterBlank = true
		default:
			l := textLine(raw, place)
			if l.afterBlank = afterBlank; len(l.items) > 0 {
				lines = append(lines, l)
				if err := open.add(lines); err != nil {
					return nil, err
				}
			}
			afterBlank = len(l.items) == 0
		}
	}
	if r.Columns.Themes != "" && piped.tables == nil {
		return r.listsOfTables(table{title, themeRows(lines)})
	}
	r.warnOfSplits(lines)
	firstStandsApart := len(lines) > 1 && lines[1].afterBlank && (len(lines) == 2 || !lines[2].afterBlank || len(lines[1].items) > len(lines[0].items))
	lists := r.loneColumn(title, lines, firstStandsApart)
	more, err := r.listsOfTables(piped.tables...)
	return append(lists, more...), err
}

// themeRows makes a row of each "Fruit: fig, plum" or "Fruit, fig, plum".
func themeRows(lines []line) (rows [][]cell) {
	for _, l := range lines {
		var row []cell
		for _, it := range l.items {
			texts := []string{it.word}
			if it.described {
				texts = append(texts, entryInLine.FindAllString(it.clue, -1)...)
			} else if it.clue != "" {
				texts[0] += " (" + it.clue + ")"
			}
			for _, text := range texts {
				row = append(row, newCell(text, l.Place))
			}
		}
		rows = append(rows, row)
	}
	return rows
}
