// Package paper checks that a bingo order's PDFs print its data.
//
// It shares no code with pkg/render. It finds the cards and their squares from the
// lines on the page, and works out for itself which series belongs where.
//
// It must accept the files of every release, since a false alarm fails an order.
package paper

import (
	"strconv"
	"time"
)

// An Order is what the paper of one order should show, but for its cards.
type Order struct {
	Name string
	Date time.Time
	Grid Grid

	// Serials counts the series or, with several Games, the books. PerFile is the
	// most of them in one file, and PerSheet on one sheet.
	Serials, PerFile, PerSheet int
	Games, FirstSerial         int
	// Imposed says that pieces are cut out of the sheets, which are then numbered.
	Imposed, CutAndStack bool
	// Width and Height are those of a trimmed sheet, in points.
	Width, Height float64

	Language             string
	Title, Price, Footer string
	Barcode              bool
	// Proof says that only the first sheet is printed, and is marked.
	Proof bool
}

// A Grid is the shape of a game: the cards on a piece, and the squares of a card.
type Grid struct{ Cards, Rows, Columns int }

// A Card is the data of one card.
type Card struct {
	// Squares runs row by row, with 0 for a blank.
	Squares []uint8
	Code    []byte
}

// A Source fills in the cards of a file's series with a given index, from 0. It
// may reuse their memory.
type Source func(index int, cards []Card) error

// A span is the numbers that follow some others.
type span struct{ before, count int }

func (s span) last() int            { return s.before + s.count }
func (s span) times(n int) span     { return span{s.before * n, s.count * n} }
func divideRoundingUp(a, b int) int { return (a + b - 1) / b }

func (o *Order) files() int { return divideRoundingUp(o.Serials, o.PerFile) }

// soldIn returns a file's series or books, counted from 1 whatever their serials.
func (o *Order) soldIn(file int) span {
	before := (file - 1) * o.PerFile
	return span{before, min(o.PerFile, o.Serials-before)}
}

func (o *Order) sheetsIn(file int) span {
	layers := span{(file - 1) * divideRoundingUp(o.PerFile, o.PerSheet), divideRoundingUp(o.soldIn(file).count, o.PerSheet)}
	return layers.times(o.Games)
}

// deal returns the series on each page of a file, in reading order, by their index
// in the file.
func (o *Order) deal(file int) [][]int {
	pages := make([][]int, o.sheetsIn(file).count)
	places := make([]int, len(pages)*o.PerSheet)
	for page := range pages {
		pages[page] = places[page*o.PerSheet:][:0]
	}
	for series := range o.soldIn(file).count * o.Games {
		page := series/(o.Games*o.PerSheet)*o.Games + series%o.Games
		if o.CutAndStack {
			// A pile is dealt to its bottom before the next begins.
			page = series % len(pages)
		}
		pages[page] = append(pages[page], series)
	}
	if o.Proof {
		return pages[:1]
	}
	return pages
}

// appendSerial appends the serial of the nth series or book.
func (o *Order) appendSerial(b []byte, n int) []byte {
	return appendPadded(b, o.FirstSerial+n-1, o.FirstSerial+o.Serials-1)
}

// appendCard appends the number of a card as it is printed.
func (o *Order) appendCard(b []byte, n int) []byte {
	return appendPadded(b, n, o.Serials*o.Games*o.Grid.Cards)
}

// appendPadded gives n as many digits as the greatest of its kind, and at least six.
func appendPadded(b []byte, n, greatest int) []byte {
	for power := 10; power <= max(greatest, 999_999); power *= 10 {
		if n < power {
			b = append(b, '0')
		}
	}
	return strconv.AppendInt(b, int64(n), 10)
}
