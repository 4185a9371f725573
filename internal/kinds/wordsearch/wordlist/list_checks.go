package wordlist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The checks in this file compare a line with its neighbours. They change nothing,
// and name what may be meant otherwise than it is read.

// indentStep is the least indent that looks meant. A tab counts as one step.
const indentStep = 2

var endingNumber = regexp.MustCompile(`^(.*\pL.*) (\d{1,4})$`)

func count[T any](values []T, holds func(T) bool) (n int) {
	for _, value := range values {
		if holds(value) {
			n++
		}
	}
	return n
}

func (l line) isSplit() bool { return len(l.items) > 1 }

func (l line) described() bool { return len(l.items) == 1 && l.items[0].described }

// separatorCount leaves out those in quotes and brackets.
func (l line) separatorCount() int {
	return len([]rune(strings.ReplaceAll(entryInLine.ReplaceAllString(l.Text, ""), " ", "")))
}

// warnOfSplits names a text file's lines that are split unlike the rest, and a file
// whose lines are split so alike that it may be a table.
func (r Reader) warnOfSplits(lines []line) {
	mostAreSplit := 2*count(lines, line.isSplit) >= len(lines)
	for i, l := range lines {
		switch {
		case !mostAreSplit && l.isSplit():
			r.warnf(l.Place, `%.80q was read as several words; if it is one, put it in straight double quotes (")`, l.Text)
		case mostAreSplit && i+1 < len(lines) && lines[i+1].isSplit() && r.mayBeHeading(l, i):
			r.warnf(l.Place, "%.80q is read as a word, like those in the line below; if it is a heading, end it with a colon", l.Text)
		}
	}
	if len(lines) < 3 || !lines[0].isSplit() || lines[0].marked() || r.Header == HeaderNo || strings.TrimRight(lines[0].Text, wordSeparators) != lines[0].Text {
		return
	}
	if first := lines[0].separatorCount(); 2*count(lines[1:], func(l line) bool { return l.separatorCount() == first }) >= len(lines) {
		r.warnf(lines[0].Place, "the lines have equal numbers of entries, and were all read as words of one list; {header} no confirms that. "+
			"If they are a table, name the file .csv, or its columns with {words}, {clues} and {themes}")
	}
}

// mayBeHeading holds for a file's line of one entry that nothing has made a heading.
func (r Reader) mayBeHeading(l line, index int) bool {
	settled := r.Header == HeaderNo || r.Header == HeaderYes && index == 0
	return !settled && len(l.items) == 1 && !l.underlined && !isHeading(l.Text)
}

// warnOfOddLines names the lines of a list that are unlike the others.
func (r Reader) warnOfOddLines(lines []line) {
	marked, described := count(lines, line.marked), count(lines, line.described)
	clued := count(lines, func(l line) bool { return len(l.items) > 0 && l.items[0].clue != "" })
	for i, l := range lines {
		hasNext := i+1 < len(lines)
		switch {
		case len(l.items) == 0:
		case !l.marked() && (2*marked > len(lines) || 2*marked == len(lines) && marked > 1):
			r.warnf(l.Place, "%.80q is read as a word, though the others have a number or bullet; remove it if it is not one", l.Text)
		case r.Header != HeaderNo && hasNext && lines[i+1].isBelow(l):
			r.warnf(l.Place, "%.80q and the lines under it are all read as words of one list; if it is a heading end it with a colon, and if they are its clue put that after a colon", l.Text)
		case r.Header != HeaderNo && !l.marked() && !l.isSplit() && i > 0 && l.afterBlank && hasNext && !lines[i+1].afterBlank && !lines[i-1].afterBlank:
			r.warnf(l.Place, "%.80q is read as a word of the list above it; if it is a heading, end it with a colon", l.Text)
		case l.described() && 2*clued <= len(lines) && l.clue == "" && !l.items[0].quoted && !r.blocklist:
			r.warnf(l.Place, "only %.40q is hidden, with %.80q as its clue; if the line is one entry put it in double quotes, and if it is a heading end it with a colon", l.items[0].word, l.items[0].clue)
		case l.items[0].clue == "" && l.clue == "" && 2*described > len(lines):
			r.warnf(l.Place, "%.80q is read as a word, though the others have a clue; if it continues the line above, join the two", l.Text)
		}
	}
}

// isBelow holds for a line that starts a deeper level of an outline than the line above.
func (l line) isBelow(above line) bool {
	if l.indent >= above.indent+indentStep {
		return true
	}
	if !l.marked() || !above.marked() {
		return false
	}
	inner, outer := l.items[0].number, above.items[0].number
	return outer != number{} && (inner == number{} || inner.isFirst() && inner.isDigits() != outer.isDigits())
}

// warnOfPatterns names the first of a list's entries that are harmless alone and
// doubtful together: "cat 1" and "dog 2", or rows of words with only spaces between.
func (r Reader) warnOfPatterns(lines []line) {
	var entries []Entry
	for _, l := range lines {
		for _, it := range l.items {
			if !it.quoted {
				entries = append(entries, Entry{Text: it.word, Place: l.Place})
			}
		}
	}
	if len(entries) == 0 {
		return
	}
	first := entries[0]
	spaces := strings.Count(first.Text, " ")
	alike := count(entries, func(e Entry) bool { return strings.Count(e.Text, " ") == spaces })
	if spaces > 1 && 3*alike >= 2*max(len(entries), len(lines)) {
		r.warnf(first.Place, "%.80q is read as one phrase, as is any like it; if it is several words, put commas between them", first.Text)
	}

	numbered := slices.DeleteFunc(entries, func(e Entry) bool { return !endingNumber.MatchString(e.Text) })
	for i := 1; i < len(numbered); i++ {
		a, b := endingNumber.FindStringSubmatch(numbered[i-1].Text), endingNumber.FindStringSubmatch(numbered[i].Text)
		from, _ := strconv.Atoi(a[2])
		// "Apollo 11" and "Apollo 12" are names, and "Week 1" and "Week 2" hardly.
		if to, _ := strconv.Atoi(b[2]); to == from+1 && (from == 1 || a[1] != b[1]) {
			r.warnf(numbered[i-1].Place, "%.80q is hidden with its number, like others after it; remove the numbers, or end a heading with a colon, or put the entries in double quotes to confirm", a[0])
			return
		}
	}
}
