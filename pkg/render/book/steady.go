package book

import (
	"github.com/tirada/tirada/pkg/render"
)

// loosestPercent is how small a letter may be in its square, where the book's
// letters are smaller than its own page would allow.
const loosestPercent = 50

// makeSteady gives all layouts the sizes that the most crowded of them can have.
func makeSteady(s style, layouts []*puzzleLayout) {
	title, list, letter := s.title.most, s.list.most, s.letter.most
	for _, l := range layouts {
		// A title that needs several lines is an exception, and shrinks alone.
		title, letter = min(title, max(l.title.size, s.title.most*3/4)), min(letter, l.letter)
		if len(l.listPages) == 0 {
			list = min(list, l.list.size)
		}
	}
	letter = max(letter/(pt/2)*(pt/2), s.letter.least)
	for _, l := range layouts {
		l.title, _ = fitTitle(s, l.Title, title) // It fitted in larger type.
		l.letter = letter
		if len(l.listPages) > 0 {
			l.moveListAway(s, list)
		} else {
			l.resizeList(s, list)
		}
	}
}

// resizeList sets the list in a size no larger than it had, and gives the grid the rest.
func (l *puzzleLayout) resizeList(s style, size render.Length) {
	for _, set := range s.listSetters() {
		list, fits := set(s, l.items, size)
		if square := l.steadySquare(s, s.listGap()+list.height()); fits && square >= l.squareFor(l.letter) {
			l.list, l.square = list, square
			l.spreadList(s)
			return
		}
	}
}

// moveListAway gives the list pages of its own.
func (l *puzzleLayout) moveListAway(s style, size render.Length) {
	height := s.height - s.headHeight(l.title)
	l.list, l.square, l.listPages = listBlock{}, l.steadySquare(s, 0), setListPages(s, l.items, size, height)
	for i := range l.listPages {
		l.listPages[i].spreadLines(height - l.listPages[i].height())
	}
}

// steadySquare returns the largest square for the layout's letters, above some height.
func (l *puzzleLayout) steadySquare(s style, below render.Length) render.Length {
	return min(l.squareIn(s.width, l.room(s)-below), max(l.letter*100/loosestPercent, l.squareFor(l.letter)))
}
