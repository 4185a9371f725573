package book

import (
	"errors"
	"slices"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
	"github.com/tirada/tirada/pkg/render"
)

// A puzzleLayout is the sizes and line breaks that the puzzles of one chapter
// share.
type puzzleLayout struct {
	title heading
	size  wordsearch.Size
	// letterPercent is the size of a letter, as a share of its square.
	letterPercent render.Length
	square        render.Length
	// list lies under the grid. If it has no words, they are in listPages, a
	// block to a page.
	list      listBlock
	listPages []listBlock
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

func newPuzzleLayout(s style, contents Contents) (*puzzleLayout, error) {
	if len(contents.Words) == 0 || min(contents.Size.Columns, contents.Size.Rows) < 1 {
		return nil, errors.New("a puzzle needs a grid and a word")
	}
	if err := checkGlyphs(s, contents); err != nil {
		return nil, err
	}
	for _, word := range contents.Words {
		if _, err := s.text.Fit(word.Text, s.width, s.list.least, s.list.least); err != nil {
			return nil, &WordError{Word: word, TooWide: true, Err: err}
		}
	}
	title, err := fitTitle(s, contents.Title)
	if err != nil {
		return nil, err
	}
	l := &puzzleLayout{title: title, size: contents.Size, letterPercent: s.letterPercent}
	for _, letter := range contents.Letters {
		// Wide letters, such as Щ, must stay apart.
		l.letterPercent = max(1, min(l.letterPercent, 84*100/max(1, s.text.Width(string(letter), 100))))
	}
	height, least := s.height-s.headHeight(title), l.squareFor(s.letter.least)
	fullPageSquare := min(l.squareIn(s.width, height), l.squareFor(s.letter.most))
	// The answer must be legible too, if only alone on its page.
	_, answerHeight := s.answerRoom(arrangement{1, 1})
	if tallest := min(height, answerHeight); l.squareIn(s.width, tallest) < least {
		most := wordsearch.Size{Columns: int((2*s.width/least - 1) / 2), Rows: int(max(0, 2*tallest/least-1) / 2)}
		return nil, &SizeError{Size: l.size, Paper: s.Setup.Paper, Most: most}
	}

	// Choose the list size at which neither the grid nor the list shrinks much
	// more than the other.
	var best render.Length
	for size := s.list.most; size >= s.list.least; size -= pt / 2 {
		list, fits := fitList(s, contents.Words, size)
		square := min(fullPageSquare, l.squareIn(s.width, height-s.listGap()-list.height()))
		score := min(1000*square/fullPageSquare, 1000*(size+s.list.most)/(2*s.list.most))
		// A list in larger type than its grid looks wrong, unless both are small.
		balanced := square >= l.squareFor(size) || size <= max(s.list.least, 11*pt)
		if fits && balanced && square >= least && score > best {
			best, l.square, l.list = score, square, list
		}
	}
	if best == 0 {
		l.square, l.listPages = fullPageSquare, fitListPages(s, contents.Words, height)
		return l, nil
	}
	l.list.spreadLines((height - s.listGap() - framedLength(l.size.Rows, l.square) - l.list.height()) / 2)
	return l, nil
}

// fitListPages sets a list on one page in the largest type that allows it, or
// else on several in the smallest.
func fitListPages(s style, words []wordsearch.Word, height render.Length) []listBlock {
	for size := s.list.most; size > s.list.least; size -= pt / 2 {
		if list, fits := fitList(s, words, size); fits && list.height() <= height {
			return []listBlock{list}
		}
	}
	for pages := 1; ; pages++ {
		var blocks []listBlock
		for part := range slices.Chunk(words, (len(words)+pages-1)/pages) {
			list, _ := fitList(s, part, s.list.least) // Each word fits a line.
			blocks = append(blocks, list)
		}
		if pages >= len(words) || !slices.ContainsFunc(blocks, func(b listBlock) bool { return b.height() > height }) {
			return blocks
		}
	}
}

// gridBoxAt places a grid with the middle of its top edge at top.
func (l *puzzleLayout) gridBoxAt(top render.Point, square render.Length) gridBox {
	width := framedLength(l.size.Columns, square)
	return gridBox{render.Rect{X: top.X - width/2, Y: top.Y, W: width, H: framedLength(l.size.Rows, square)}, square}
}

// A gridBox is a grid's place on a page.
type gridBox struct {
	frame  render.Rect
	square render.Length
}

// centre returns the middle of a square. Rows and columns count from 1.
func (g gridBox) centre(row, column int) render.Point {
	return render.Point{
		X: g.frame.X + render.Length(4*column-1)*g.square/4,
		Y: g.frame.Y + render.Length(4*row-1)*g.square/4,
	}
}
