package wordlist

import (
	"slices"
	"strings"
)

// A line is a line of a text file, or a cell in a column of words.
type line struct {
	cell
	items []item
	// heading says that its text is the title of a new list.
	heading bool
	// afterBlank says that it starts a paragraph.
	afterBlank, underlined bool
	// indent is in spaces.
	indent int
	// clue is from the table's column of clues.
	clue string
}

func cellLine(c cell) line { return line{cell: c, items: []item{parseItem(c.Text)}} }

func (r Reader) cellLines(cells []cell) (lines []line, err error) {
	open := r.openList()
	for _, c := range cells {
		lines = append(lines, cellLine(c))
		if err := open.add(lines); err != nil {
			return nil, err
		}
	}
	return lines, nil
}

func (l line) marked() bool { return len(l.items) > 0 && l.items[0].marked }

func isHeading(text string) bool { return titleIn(text) != text }

// titleIn returns a heading without its colon.
func titleIn(text string) string { return strings.TrimRight(text, ":： ") }

// loneColumn reads a text file, or a table of one column. Nothing there says whether
// the first entry is a word or a title, so every doubtful choice comes with a warning.
func (r Reader) loneColumn(title string, lines []line, mayBeTitled bool) []List {
	if len(lines) == 0 {
		return nil
	}
	lines[0].afterBlank = true
	r.settleNumbers(lines)
	lines = r.findHeadings(lines)
	top := lines[0]
	if top.heading || r.Header == HeaderNo || r.Header == HeaderAuto && len(lines) == 1 && len(top.items) == 1 {
		return r.splitAtHeadings(title, lines)
	}
	first := top.items[0]
	generic := genericHeading.MatchString(first.word) && first.clue == "" || wordTitle.MatchString(first.word) && clueTitle.MatchString(first.clue)
	if r.Header == HeaderAuto {
		if top.marked() || !generic && (!top.bold || lines[1].bold) {
			if !top.marked() && (mayBeTitled || strings.EqualFold(first.word, title)) {
				r.warnf(top.Place, "%.80q was read as a word; use {header} yes if it is the list's title, or {header} no to confirm", first.word)
			}
			return r.splitAtHeadings(title, lines)
		}
		r.warnf(top.Place, "%.80q was read as a heading; use {header} no if it is a word", first.word)
	}
	if !generic {
		if title = first.word; len(top.items) == 1 {
			title = top.Text
		}
	}
	lines[0].items = top.items[1:]
	return r.splitAtHeadings(title, lines)
}

// titledColumn reads words whose list has its title already.
func (r Reader) titledColumn(title string, lines []line) []List {
	r.settleNumbers(lines)
	return r.splitAtHeadings(title, r.findHeadings(lines))
}

// findHeadings marks the lines that end in a colon, are underlined, or stand above
// a marked list. It leaves out the lines between such a heading and its list.
func (r Reader) findHeadings(lines []line) []line {
	if r.Header == HeaderNo {
		return lines
	}
	for i := range lines {
		switch l := &lines[i]; {
		case l.heading:
		case isHeading(l.Text) && titleIn(l.Text) != "" && l.clue == "":
			if l.heading = true; l.marked() && len(l.items) == 1 {
				l.Text = l.items[0].word
			}
			if !l.afterBlank {
				r.warnf(l.Place, "%.80q was read as the heading of a new list; if it is a word, remove its colon", l.Text)
			}
		case l.underlined && l.afterBlank && !l.marked():
			l.heading = true
		}
	}

	var kept []line
	for i := 0; i < len(lines); i++ {
		l, above := lines[i], linesAboveList(lines, i)
		if above == 0 {
			kept = append(kept, l)
			continue
		}
		skipped := lines[i : i+above]
		if i == 0 || !lines[i-1].heading {
			if r.Header == HeaderAuto || i > 0 {
				r.warnf(l.Place, "%.80q was read as the heading of the list below it; use {header} no if it is a word", l.Text)
			}
			l.heading = true
			kept, skipped = append(kept, l), skipped[1:]
		}
		for _, note := range skipped {
			r.warnf(note.Place, "%.80q was skipped, as it stands between a heading and its list; use {header} no if it is a word", note.Text)
		}
		i += above - 1
	}
	return kept
}

// linesAboveList counts the few plain lines, from lines[i] on, that stand above the
// start of a numbered or bulleted list. It returns 0 if they are not that.
func linesAboveList(lines []line, i int) int {
	isPlain := func(l line) bool { return !l.heading && !l.marked() }
	near := lines[i:min(len(lines), i+maxBannerRows+2)]
	count := slices.IndexFunc(near, func(l line) bool { return !isPlain(l) })
	if count < 1 || count > maxBannerRows || i > 0 && isPlain(lines[i-1]) || near[count].heading {
		return 0
	}
	first := near[count].items[0].number
	bullets := first == (number{}) && count+1 < len(near) && near[count+1].marked()
	if first.isFirst() || bullets && (lines[i].afterBlank || i > 0 && lines[i-1].heading) {
		return count
	}
	return 0
}

// splitAtHeadings returns a list for the words before the first heading, which gets
// the given title, and one for those after each heading.
func (r Reader) splitAtHeadings(title string, lines []line) []List {
	var lists []List
	for len(lines) > 0 {
		top := lines[0]
		list := List{Title: title, Place: top.Place}
		if top.heading {
			if lines = lines[1:]; !genericHeading.MatchString(titleIn(top.Text)) {
				list.Title = titleIn(top.Text)
			}
		}
		end := slices.IndexFunc(lines, func(l line) bool { return l.heading })
		if end < 0 {
			end = len(lines)
		}
		if list.Entries, lines = r.entriesOf(lines[:end]), lines[end:]; len(list.Entries) > 0 {
			lists = append(lists, list)
		} else if top.heading {
			r.warnf(top.Place, "the heading %.80q was skipped, as it has no words", top.Text)
		}
	}
	return lists
}

func (r Reader) entriesOf(lines []line) (entries []Entry) {
	r.warnOfOddLines(lines)
	r.warnOfPatterns(lines)
	for _, l := range lines {
		for _, it := range l.items {
			if it.word == "" {
				continue
			}
			r.warnOfDoubts(it, l.cell)
			if r.blocklist && it.clue != "" {
				r.warnf(l.Place, "only %.40q is blocked, and not %.80q; give each word a line of its own", it.word, it.clue)
			}
			entries = append(entries, Entry{Text: it.word, Clue: joinClues(it.clue, l.clue), Place: l.Place})
		}
	}
	return entries
}
