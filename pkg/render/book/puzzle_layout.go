package book

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A puzzleLayout is the sizes and line breaks that puzzles with the same contents
// share.
type puzzleLayout struct {
	Contents
	title heading
	size  wordsearch.Size
	// letterPercent is the size of a letter, as a share of its square, and
	// widestPercent the most at which the widest letters stay apart.
	letterPercent, widestPercent render.Length
	square, letter               render.Length
	// isLowercase says that the grid has no capitals.
	isLowercase bool
	items       []listItem
	// list lies under the grid. If it is empty, the items are in listPages, a
	// block to a page.
	list      listBlock
	listPages []listBlock
	message   messageBlock
}

func (l *puzzleLayout) pages() int { return 1 + len(l.listPages) }

// framedLength returns the length of a row or column of squares, plus the half
// square of padding inside the frame.
func framedLength(squares int, square render.Length) render.Length {
	return render.Length(2*squares+1) * square / 2
}

// squareIn returns the largest square with which the grid fits a space.
func (l *puzzleLayout) squareIn(width, height render.Length) render.Length {
	return min(2*width/render.Length(2*l.size.Columns+1), 2*height/render.Length(2*l.size.Rows+1))
}

// squareFor returns the least square that holds letters of a size.
func (l *puzzleLayout) squareFor(letter render.Length) render.Length {
	return (letter*100 + l.letterPercent - 1) / l.letterPercent
}

// room returns the height that the grid and the list have on their page.
func (l *puzzleLayout) room(s style) render.Length {
	return s.height - s.topHeight(l.title) - l.message.height()
}

func newPuzzleLayout(s style, contents Contents) (*puzzleLayout, error) {
	if err := checkContents(s, contents); err != nil {
		return nil, err
	}
	l := &puzzleLayout{Contents: contents, size: contents.Size, widestPercent: 100, items: s.listItems(contents.Words)}
	var err error
	if l.title, err = fitTitle(s, contents.Title, s.title.most); err != nil {
		return nil, err
	}
	if l.message, err = newMessageBlock(s, contents.Message); err != nil {
		return nil, err
	}
	for _, letter := range contents.Letters {
		// Wide letters, such as Щ, must stay apart.
		l.widestPercent = max(1, min(l.widestPercent, 84*100/max(1, s.text.Width(string(letter), 100))))
	}
	l.letterPercent = min(s.letterPercent, l.widestPercent)
	l.isLowercase = s.Steady && strings.ContainsFunc(contents.Letters, unicode.IsLower) && !strings.ContainsFunc(contents.Letters, unicode.IsUpper)

	height, least := l.room(s), l.squareFor(s.letter.least)
	// The answer must be legible too, if only alone on its page.
	_, answerHeight := s.gridRoom(l, arrangement{1, 1}, true)
	if tallest := min(height, answerHeight); l.squareIn(s.width, tallest) < least {
		most := wordsearch.Size{Columns: int((2*s.width/least - 1) / 2), Rows: int(max(0, 2*tallest/least-1) / 2)}
		return nil, &SizeError{Size: l.size, Paper: s.Setup.Paper, Most: most}
	}
	l.square = min(l.squareIn(s.width, height), l.squareFor(s.letter.most))
	if !slices.ContainsFunc(s.listSetters(), func(set listSetter) bool { return l.shareWithList(s, set) }) {
		l.listPages = setListPages(s, l.items, s.list.most, s.height-s.headHeight(l.title))
	}
	l.letter = l.square * l.letterPercent / 100
	return l, nil
}

func checkContents(s style, contents Contents) error {
	if len(contents.Words) == 0 || min(contents.Size.Columns, contents.Size.Rows) < 1 {
		return errors.New("a puzzle needs a grid and a word")
	}
	if err := checkGlyphs(s, contents); err != nil {
		return err
	}
	for _, word := range contents.Words {
		if _, err := s.text.Fit(word.Text, s.width, s.list.least, s.list.least); err != nil {
			return &WordError{Word: word, TooWide: true, Err: err}
		}
	}
	return nil
}

// shareWithList puts the list under a grid that has had the page to itself, in the
// size at which neither shrinks much more than the other. It reports whether it can.
func (l *puzzleLayout) shareWithList(s style, set listSetter) bool {
	height, least, fullPageSquare := l.room(s)-s.listGap(), l.squareFor(s.letter.least), l.square
	var best render.Length
	for size := s.list.most; size >= s.list.least; size -= pt / 2 {
		list, fits := set(s, l.items, size)
		square := min(fullPageSquare, l.squareIn(s.width, height-list.height()))
		score := min(1000*square/fullPageSquare, 1000*(size+s.list.most)/(2*s.list.most))
		// A list in larger type than its grid looks wrong, unless both are small.
		balanced := square >= l.squareFor(size) || size <= max(s.list.least, 11*pt)
		if fits && balanced && square >= least && score > best {
			best, l.square, l.list = score, square, list
		}
	}
	if best > 0 {
		l.spreadList(s)
	}
	return best > 0
}

// spare returns the height that the grid and the list leave.
func (l *puzzleLayout) spare(s style) render.Length {
	return l.room(s) - framedLength(l.size.Rows, l.square) - s.listGap() - l.list.height()
}

func (l *puzzleLayout) spreadList(s style) { l.list.spreadLines(l.spare(s) / 2) }

// gridBoxAt places a grid with the middle of its top edge at top.
func (l *puzzleLayout) gridBoxAt(top render.Point, square, letter render.Length) gridBox {
	width := framedLength(l.size.Columns, square)
	box := gridBox{frame: render.Rect{X: top.X - width/2, Y: top.Y, W: width, H: framedLength(l.size.Rows, square)}, square: square, letter: letter}
	if l.isLowercase {
		box.lift = letter / 12
	}
	return box
}

// A gridBox is a grid's place on a page.
type gridBox struct {
	frame          render.Rect
	square, letter render.Length
	// lift raises small letters, whose middle is below that of capitals.
	lift render.Length
}

// centre returns the middle of a square. Rows and columns count from 1.
func (g gridBox) centre(row, column int) render.Point {
	return render.Point{
		X: g.frame.X + render.Length(4*column-1)*g.square/4,
		Y: g.frame.Y + render.Length(4*row-1)*g.square/4,
	}
}
