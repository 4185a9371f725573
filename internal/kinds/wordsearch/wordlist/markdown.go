package wordlist

import (
	"regexp"
	"strings"
)

var (
	frontMatter     = regexp.MustCompile(`\A---\n(?:[\w-]+:.*\n|\s+\S.*\n)+---\n`)
	emphasis        = regexp.MustCompile("\\*{1,3}([^*\\s][^*\\n]*)\\*{1,3}|\\b_{1,2}([^_\\n]+)_{1,2}\\b|`([^`\\n]+)`|\\[([^][\\n]+)\\]\\([^()\\s]*\\)")
	markdownHeading = regexp.MustCompile(`^#{1,6} (.+?)(?: #+)?$`)
	pipeRow         = regexp.MustCompile(`(?m)^ *\|.*\|`)
)

// plainMarkdown drops front matter, emphasis and the addresses of links. Lines keep
// their numbers.
func plainMarkdown(text string) string {
	matter := frontMatter.FindString(text)
	return strings.Repeat("\n", strings.Count(matter, "\n")) + emphasis.ReplaceAllString(text[len(matter):], "$1$2$3$4")
}

// pipeTables gathers the tables of a Markdown file, line by line.
type pipeTables struct {
	tables []table
	// lastLine is the number of the last table's last row.
	lastLine int
}

// add takes a row, and returns the file's other lines so far. If the last of them is a
// heading above a new table, it leaves them and becomes that table's title.
func (p *pipeTables) add(row cell, number int, title string, others []line) []line {
	if len(p.tables) == 0 || number > p.lastLine+1 {
		if last := len(others) - 1; last >= 0 && others[last].heading {
			title, others = others[last].Text, others[:last]
		}
		p.tables = append(p.tables, table{title: title})
	}
	var cells []cell
	for text := range strings.SplitSeq(row.Text[1:], "|") {
		cells = append(cells, newCell(text, row.Place))
	}
	t := &p.tables[len(p.tables)-1]
	t.rows, p.lastLine = append(t.rows, cells), number
	return others
}
