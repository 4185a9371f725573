package wordlist

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// Columns names columns of a table, each by its title or its letter. One that is not
// named is found by its usual titles.
type Columns struct {
	Words         []string
	Clues, Themes string
}

func (c Columns) names() []string {
	return slices.DeleteFunc(append([]string{c.Clues, c.Themes}, c.Words...), func(name string) bool { return name == "" })
}

func (c Columns) given() bool { return len(c.names()) > 0 }

// titledIn holds for a row in which one of the names is a title.
func (c Columns) titledIn(row []cell) bool {
	return slices.ContainsFunc(c.names(), func(name string) bool { return indexOfTitle(row, name) >= 0 })
}

func indexOfTitle(row []cell, name string) int {
	return slices.IndexFunc(row, func(c cell) bool { return sameTitle(c.Text, name) })
}

func columnsTitled(row []cell, title *regexp.Regexp) (columns []int) {
	for x, c := range row {
		if title.MatchString(c.Text) {
			columns = append(columns, x)
		}
	}
	return columns
}

// hasKnownTitles holds for Word with Clue or Theme, and their like.
func hasKnownTitles(row []cell) bool {
	return columnsTitled(row, wordTitle) != nil && (columnsTitled(row, clueTitle) != nil || columnsTitled(row, themeTitle) != nil)
}

func isUnknownTitle(c cell) bool {
	return !wordTitle.MatchString(c.Text) && !clueTitle.MatchString(c.Text) && !themeTitle.MatchString(c.Text)
}

// roles says which columns hold what. They count from 0, and none is noColumn.
type roles struct {
	words         []int
	clues, themes int
}

const noColumn = -1

func (c roles) has(x int) bool { return x == c.clues || x == c.themes || slices.Contains(c.words, x) }

func cellAt(row []cell, x int) cell {
	if x < 0 || x >= len(row) {
		return cell{}
	}
	return row[x]
}

func (t table) width() int {
	return len(slices.MaxFunc(t.rows, func(a, b []cell) int { return len(a) - len(b) }))
}

func (t table) place() Place { return filledCells(t.rows[0])[0].Place }

// listsByRole reads a table whose columns are words, clues and themes.
func (r Reader) listsByRole(t table) ([]List, error) {
	var titles []cell
	rows := t.rows
	if r.startsWithTitles(t) {
		titles, rows = rows[0], rows[1:]
	}
	c, err := t.roles(r.Columns, titles)
	if err != nil {
		return nil, err
	}
	skipped := map[int]bool{}
	for _, row := range rows {
		for x, value := range row {
			if value.filled() && !skipped[x] && !c.has(x) {
				skipped[x] = true
				r.warnf(value.Place, "the column of %.40q was skipped; to use it, name it with {words}, {clues} or {themes}", cmp.Or(cellAt(titles, x).Text, value.Text))
			}
		}
	}
	if c.themes != noColumn {
		return r.listPerTheme(t.title, rows, c), nil
	}
	var lists []List
	for _, x := range c.words {
		title := cellAt(titles, x).Text
		if title == "" || wordTitle.MatchString(title) {
			title = t.title
		}
		var lines []line
		for _, row := range rows {
			lines = append(lines, r.wordsOfRow(row, []int{x}, c.clues)...)
		}
		lists = append(lists, r.titledColumn(title, lines)...)
	}
	return lists, nil
}

// startsWithTitles assumes so where nothing tells, unless each row is a theme.
func (r Reader) startsWithTitles(t table) bool {
	top := filledCells(t.rows[0])
	rowPerTheme := len(r.Columns.Words) == 0 && r.Columns.Clues == ""
	switch {
	case r.Header != HeaderAuto:
		return r.Header == HeaderYes
	case r.Columns.titledIn(top) || hasKnownTitles(top) || !isUnknownTitle(top[0]) || top[0].bold && top[len(top)-1].bold:
		return true
	case rowPerTheme:
		r.warnf(t.place(), "the first row (%.40q, …) was read as a theme and its words; {header} no confirms that, and {header} yes reads it as titles", top[0].Text)
		return false
	}
	r.warnf(t.place(), "the first row (%.40q, …) was read as titles; {header} yes confirms that, and {header} no reads it as words", top[0].Text)
	return true
}

// roles finds the named columns, and then the others by their titles.
func (t table) roles(named Columns, titles []cell) (roles, error) {
	c := roles{clues: noColumn, themes: noColumn}
	for _, name := range named.Words {
		x, err := t.findColumn(titles, "words", name, c)
		if err != nil {
			return c, err
		}
		c.words = append(c.words, x)
	}
	var err error
	if c.clues, err = t.findColumn(titles, "clues", named.Clues, c); err != nil {
		return c, err
	}
	if c.themes, err = t.findColumn(titles, "themes", named.Themes, c); err != nil {
		return c, err
	}

	free := func(title *regexp.Regexp) []int { return slices.DeleteFunc(columnsTitled(titles, title), c.has) }
	if found := free(themeTitle); c.themes == noColumn && len(found) > 0 {
		c.themes = found[0]
	}
	if found := free(clueTitle); c.clues == noColumn && len(found) > 0 && len(c.words) < 2 {
		// Notes serve as clues only where no column has a better title.
		c.clues = found[max(0, slices.IndexFunc(found, func(x int) bool { return !notesTitle.MatchString(titles[x].Text) }))]
	}
	if len(c.words) == 0 {
		c.words = t.wordColumns(titles, c)
	}
	if len(c.words) == 0 || len(c.words) > wordsearch.MaxWords || len(c.words) > 1 && c.clues != noColumn {
		return c, t.place().Errorf("%d columns could hold the words; name one with {words}", len(c.words))
	}
	return c, nil
}

// wordColumns returns the columns that are titled as words, or else all that have no
// other use. A theme's words may run on past the last title.
func (t table) wordColumns(titles []cell, taken roles) (words []int) {
	titled := slices.ContainsFunc(columnsTitled(titles, wordTitle), func(x int) bool { return !taken.has(x) })
	for x := range t.width() {
		title := cellAt(titles, x)
		runsOn := words != nil && !title.filled() && taken.clues == noColumn && taken.themes != noColumn
		switch {
		case taken.has(x), x == 0 && columnsOf(t.rows)[0].isNumbering():
		case !titled, wordTitle.MatchString(title.Text), runsOn:
			words = append(words, x)
		}
	}
	return words
}

// findColumn returns the column that an option names, or noColumn for no name. A title
// comes before a letter.
func (t table) findColumn(titles []cell, option problem.Option, name string, taken roles) (int, error) {
	if name == "" {
		return noColumn, nil
	}
	x := indexOfTitle(titles, name)
	if letter, err := excelize.ColumnNameToNumber(name); x < 0 && err == nil && letter <= t.width() {
		x = letter - 1
	}
	if x < 0 {
		var first []string
		for _, c := range filledCells(t.rows[0]) {
			first = append(first, c.Text)
		}
		return 0, t.place().Errorf("there is no column %.40q for %s; give a letter, such as A, or a title from the first row: %s", name, option, quoteAll(first))
	}
	if taken.has(x) {
		return 0, t.place().Errorf("the column %.40q is named twice; give %s another", name, option)
	}
	return x, nil
}

func (r Reader) wordsOfRow(row []cell, words []int, clues int) (lines []line) {
	clue := cellAt(row, clues)
	for _, x := range words {
		if cellAt(row, x).filled() {
			l := cellLine(row[x])
			l.clue = clue.Text
			lines = append(lines, l)
		}
	}
	if lines == nil && clue.filled() {
		r.warnf(clue.Place, "the clue %.80q was skipped, as it has no word", clue.Text)
	}
	return lines
}

// listPerTheme gathers the rows of each theme. A row with none belongs to the theme
// above it, as under a merged cell.
func (r Reader) listPerTheme(title string, rows [][]cell, c roles) []List {
	type theme struct {
		cell
		lines []line
	}
	current := &theme{cell: cell{Text: title}}
	themes, byName := []*theme{current}, map[string]*theme{}
	for _, row := range rows {
		if name := cellAt(row, c.themes); name.filled() {
			key := strings.ToLower(strings.TrimRight(norm.NFKC.String(name.Text), ".: "))
			if byName[key] == nil {
				byName[key] = &theme{cell: name}
				themes = append(themes, byName[key])
			}
			current = byName[key]
		}
		current.lines = append(current.lines, r.wordsOfRow(row, c.words, c.clues)...)
	}
	// Where no theme has a second cell, each one's cell holds all its words.
	inOneCell := c.clues == noColumn && !slices.ContainsFunc(themes, func(t *theme) bool { return len(t.lines) > 1 })
	var lists []List
	for i, t := range themes {
		switch {
		case len(t.lines) == 0 && i > 0:
			r.warnf(t.Place, "the theme %.80q was skipped, as it has no words", t.Text)
		case len(t.lines) > 0 && i == 0:
			r.warnf(t.lines[0].Place, "the words before the first theme were read as the list %.80q", title)
		}
		if inOneCell && len(t.lines) == 1 {
			whole := t.lines[0]
			t.lines[0] = textLine(whole.Text, whole.Place)
			t.lines[0].gapped = whole.gapped && !t.lines[0].isSplit()
		}
		lists = append(lists, r.titledColumn(titleIn(t.Text), t.lines)...)
	}
	return lists
}
