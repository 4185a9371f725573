package wordlist

// An openList is the words since the last line at which a new list may have begun. It
// lets a whole dictionary be refused early, where parsing all of it takes seconds.
type openList struct {
	maxWords int
	start    Place
	words    map[string]bool
}

func (r Reader) openList() *openList {
	if r.Columns.Themes != "" { // Any line may begin a list.
		return &openList{}
	}
	return &openList{maxWords: r.MaxWords}
}

// add takes the last of the lines so far.
func (o *openList) add(lines []line) error {
	if o.maxWords == 0 {
		return nil
	}
	l, above := lines[len(lines)-1], lines[max(0, len(lines)-2)]
	if o.words == nil || above.heading || above.underlined || isHeading(l.Text) || l.marked() != above.marked() || l.items[0].number.isFirst() {
		o.start, o.words = l.Place, map[string]bool{}
	}
	for _, it := range l.items {
		o.words[it.word] = true
	}
	// The margin is for repeats that differ in case or spacing.
	if len(o.words) > 10*o.maxWords {
		return o.start.Errorf("the list has far more than the %d words that a puzzle holds; split the list", o.maxWords)
	}
	return nil
}
