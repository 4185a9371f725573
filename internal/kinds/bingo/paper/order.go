// Package paper checks that a bingo order's PDFs print its data.
//
// It shares no code with pkg/render. It finds the cards and their squares from the
// lines on the page, and works out for itself which card belongs where.
//
// It must accept the files of every release, since a false alarm fails an order.
package paper

import (
	"strconv"
	"time"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// An Order is what the paper of one order should show, but for its cards.
type Order struct {
	Name string
	Date time.Time
	Game Game

	// Cards counts those of each game, and On those on a full piece.
	Cards, On int
	// Loose says that the cards form no series, though their game has them.
	Loose bool
	// PerFile is the most pieces or, with several games, books in one file, and
	// PerSheet the most on one sheet.
	PerFile, PerSheet      int
	FirstSerial, FirstCard int
	// Colours has each game's colour, by its English name or its inks.
	Colours []string
	// Numbered says that pieces are cut out of the sheets, whose margins have room
	// for their numbers.
	Numbered, CutAndStack bool
	// Sheet is the size of a trimmed sheet, in points.
	Sheet pdfread.Point
	Customer

	Bold                 bool
	Language             string
	Title, Price, Footer string
	Set, Maker           string
	Barcode              bool
	// Proof says that only the first sheet is printed, and is marked. WholeProof
	// makes that the first sheet of each game, and of the cover.
	Proof, WholeProof bool
}

// A Game is the shape of a card.
type Game struct {
	Balls, Rows, Columns int
	// Series is the number of cards that hold every ball once, or 1.
	Series int
}

// hasFreeCentre also says that the columns have letters.
func (g *Game) hasFreeCentre() bool { return g.Balls == 75 }

// A Card is the data of one card.
type Card struct {
	// Squares runs row by row, with 0 for a blank.
	Squares []uint8
	Code    []byte
}

// A Source fills in a file's card with a given index, from 0. It may reuse the
// card's memory.
type Source func(index int, card *Card)

// A span is the numbers that follow some others.
type span struct{ before, count int }

func (s span) last() int            { return s.before + s.count }
func (s span) times(n int) span     { return span{s.before * n, s.count * n} }
func divideRoundingUp(a, b int) int { return (a + b - 1) / b }

func (o *Order) games() int   { return len(o.Colours) }
func (o *Order) serials() int { return divideRoundingUp(o.Cards, o.On) }
func (o *Order) files() int   { return divideRoundingUp(o.serials(), o.PerFile) }

// pieceIsSeries reports whether a piece is one series of 90 balls.
func (o *Order) pieceIsSeries() bool { return o.Game.Series > 1 && o.On == o.Game.Series && !o.Loose }

// cover stands for a game in a [leaf]. Games count from 1.
const cover = 0

// firstLeaf returns the first game of a book, or its cover.
func (o *Order) firstLeaf() int {
	if o.Cover != nil {
		return cover
	}
	return 1
}

func (o *Order) leaves() int { return o.games() + 1 - o.firstLeaf() }

// soldIn returns a file's pieces or books, counted from 1 whatever their serials.
func (o *Order) soldIn(file int) span {
	before := (file - 1) * o.PerFile
	return span{before, min(o.PerFile, o.serials()-before)}
}

// cardsIn returns the cards of some pieces or books, which must hold whole series.
func (o *Order) cardsIn(sold span) span {
	before := sold.before * o.On
	return span{before, min(sold.count*o.On, o.Cards-before)}.times(o.games())
}

func (o *Order) sheetsIn(file int) span {
	layers := span{(file - 1) * divideRoundingUp(o.PerFile, o.PerSheet), divideRoundingUp(o.soldIn(file).count, o.PerSheet)}
	return layers.times(o.leaves())
}

// A leaf is one piece of paper.
type leaf struct {
	// sold is its place among the order's pieces or books, from 1.
	sold, game int
	// cards are by their index in the file.
	cards span
}

// leavesOf hands out a file's cards, and returns its pieces in the order of the
// finished pile. Each game in turn takes the fewest pieces that are whole series.
func (o *Order) leavesOf(file int) []leaf {
	sold, turn := o.soldIn(file), 1
	for turn*o.On%o.Game.Series != 0 {
		turn++
	}
	leaves, given := make([]leaf, sold.count*o.leaves()), 0
	for first := 0; first < sold.count; first += turn {
		for game := o.firstLeaf(); game <= o.games(); game++ {
			for i := first; i < min(first+turn, sold.count); i++ {
				l := leaf{sold: sold.before + i + 1, game: game}
				if game != cover {
					l.cards = span{given, min(o.On, o.Cards-(l.sold-1)*o.On)}
				}
				leaves[i*o.leaves()+game-o.firstLeaf()], given = l, given+l.cards.count
			}
		}
	}
	return leaves
}

// deal returns the pieces on each sheet of a file, in reading order.
func (o *Order) deal(file int) [][]leaf {
	sheets := make([][]leaf, o.sheetsIn(file).count)
	places := make([]leaf, len(sheets)*o.PerSheet)
	for sheet := range sheets {
		sheets[sheet] = places[sheet*o.PerSheet:][:0]
	}
	for i, l := range o.leavesOf(file) {
		sheet := i/(o.leaves()*o.PerSheet)*o.leaves() + i%o.leaves()
		if o.CutAndStack {
			// A pile is dealt to its bottom before the next begins.
			sheet = i % len(sheets)
		}
		sheets[sheet] = append(sheets[sheet], l)
	}
	switch {
	case o.Proof && o.WholeProof:
		return sheets[:o.leaves()]
	case o.Proof:
		return sheets[:1]
	}
	return sheets
}

// appendSerial appends the serial of the nth piece or book.
func (o *Order) appendSerial(b []byte, n int) []byte {
	return appendPadded(b, o.FirstSerial+n-1, o.FirstSerial+o.serials()-1)
}

// appendCard appends the number that is printed on the nth card.
func (o *Order) appendCard(b []byte, n int) []byte { return o.appendAsCard(b, o.FirstCard+n-1) }

// appendAsCard appends a number with as many digits as a card's.
func (o *Order) appendAsCard(b []byte, n int) []byte {
	return appendPadded(b, n, o.FirstCard+o.Cards*o.games()-1)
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
