package sheets

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/tirada/tirada/pkg/render"
)

// A Run is one order's paper. Its pieces, cards, sheets and files each count
// from 1 through the whole run.
type Run struct {
	Design
	// Order is printed on every plain card.
	Order string
	Date  time.Time
	// Logo may be nil.
	Logo *render.Logo
	// Artwork lies under the cards, Cover is the first piece of each book, and Back
	// is printed behind every piece. Each is nil unless the [Design] asks for it.
	Artwork, Cover, Back *render.Artwork
	// Font replaces the built-in font on the pieces. It may be nil.
	Font *render.Font
	// Serials is the number of pieces or, if there are books, of books.
	// PerFile is the most of them in one file: a multiple of [Design.SerialsPerBlock].
	Serials, PerFile int
	// Cards is the number of cards of each game, if it leaves the last piece short.
	// The zero value fills every piece.
	Cards int
}

// A Range is the numbers from First to Last, both included.
type Range struct{ First, Last int }

// Len returns how many numbers r has.
func (r Range) Len() int { return r.Last - r.First + 1 }

// All yields them in order.
func (r Range) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := r.First; n <= r.Last; n++ {
			if !yield(n) {
				return
			}
		}
	}
}

// A File is what one PDF of a run holds. It is cut and packed on its own.
// Series counts its pieces, other than covers.
type File struct{ Serials, Series, Sheets Range }

func (r *Run) validate() error {
	if r.Serials < 1 || r.PerFile < 1 {
		return errors.New("a run and each of its files need at least one series")
	}
	if err := r.Design.validate(); err != nil {
		return err
	}
	switch cards, block := r.cardsPerGame(), r.SerialsPerBlock(); {
	case cards < 1 || ceilDiv(cards, r.CardsPerPiece()) != r.Serials:
		return fmt.Errorf("%d cards do not make %d pieces of %d", cards, r.Serials, r.CardsPerPiece())
	case r.PerFile%block != 0:
		return fmt.Errorf("a file of %d pieces would split a series; use a multiple of %d", r.PerFile, block)
	}
	return nil
}

func (r *Run) cardsPerGame() int { return cmp.Or(r.Cards, r.Serials*r.CardsPerPiece()) }

// cardsOf returns the cards of a file, or of [Run.Whole].
func (r *Run) cardsOf(f File) Range {
	before := func(serial int) int {
		return min((serial-r.FirstSerial)*r.CardsPerPiece(), r.cardsPerGame()) * r.Games()
	}
	return Range{before(f.Serials.First) + 1, before(f.Serials.Last + 1)}
}

// block returns how many cards of one game come before a block, counted from 0,
// and how many are in it.
func (r *Run) block(index int) (before, length int) {
	before = index * r.cardsPerBlock()
	return before, min(r.cardsPerBlock(), r.cardsPerGame()-before)
}

// cardsOn returns the cards on a piece.
func (r *Run) cardsOn(piece int) Range {
	serials, game := (piece-1)/r.Games(), (piece-1)%r.Games()
	before, length := r.block(serials / r.SerialsPerBlock())
	start, offset := before*r.Games()+game*length, serials*r.CardsPerPiece()-before
	return Range{start + offset + 1, start + min(offset+r.CardsPerPiece(), length)}
}

// SerialOfCard returns a card's serial, and its game counted from 1.
func (r *Run) SerialOfCard(card int) (serial, game int) {
	before, length := r.block((card - 1) / (r.cardsPerBlock() * r.Games()))
	offset := card - 1 - before*r.Games()
	return r.FirstSerial + (before+offset%length)/r.CardsPerPiece(), offset/length + 1
}

// printedCards returns the numbers that are printed on some cards.
func (r *Run) printedCards(cards Range) Range {
	shift := max(r.FirstCard, 1) - 1
	return Range{cards.First + shift, cards.Last + shift}
}

// Files returns the number of files.
func (r *Run) Files() int { return ceilDiv(r.Serials, r.PerFile) }

// File returns what a file holds.
func (r *Run) File(number int) File {
	before := (number - 1) * r.PerFile
	count := min(r.PerFile, r.Serials-before)
	sheetsBefore := (number - 1) * r.sheetsFor(r.PerFile)
	return File{
		Serials: Range{r.FirstSerial + before, r.FirstSerial + before + count - 1},
		Series:  Range{before*r.Games() + 1, (before + count) * r.Games()},
		Sheets:  Range{sheetsBefore + 1, sheetsBefore + r.sheetsFor(count)},
	}
}

// Whole returns what all the files hold together.
func (r *Run) Whole() File {
	last := r.File(r.Files())
	return File{Range{r.FirstSerial, last.Serials.Last}, Range{1, last.Series.Last}, Range{1, last.Sheets.Last}}
}

// SerialOf returns a piece's serial, and its game counted from 1.
func (r *Run) SerialOf(series int) (serial, game int) {
	return r.FirstSerial + (series-1)/r.Games(), (series-1)%r.Games() + 1
}

// SheetsOf returns the sheets that carry a serial: the cover's, and one for each game.
func (r *Run) SheetsOf(serial int) Range {
	file := r.File((serial-r.FirstSerial)/r.PerFile + 1)
	offset := serial - file.Serials.First
	layer := offset / r.SeriesPerSheet
	if r.CutAndStack {
		layer = offset % r.layers(file.Serials.Len())
	}
	first := file.Sheets.First + layer*r.leaves()
	return Range{first, first + r.leaves() - 1}
}

// ProofSize returns the sheets that a proof shows, and how many cards are on them.
func (r *Run) ProofSize() (sheets Range, cards int) {
	sheets = Range{1, 1}
	if r.WholeProof {
		sheets.Last = r.leaves()
	}
	for sheet := range sheets.All() {
		for _, piece := range r.appendPiecesOn(nil, sheet) {
			if !r.isCover(sheet) {
				cards += r.cardsOn(piece).Len()
			}
		}
	}
	return sheets, cards
}

// covers returns 1 if books have a cover, and otherwise 0.
func (d *Design) covers() int {
	if d.HasCover {
		return 1
	}
	return 0
}

// leaves returns the number of pieces under one serial, with the cover.
func (d *Design) leaves() int { return d.covers() + d.Games() }

func (r *Run) isCover(sheet int) bool { return (sheet-1)%r.leaves() < r.covers() }

// layers returns how many serials deep a file's piles are. A layer is a sheet
// for each leaf, so that cutting through it gives whole books.
func (r *Run) layers(serials int) int    { return ceilDiv(serials, r.SeriesPerSheet) }
func (r *Run) sheetsFor(serials int) int { return r.layers(serials) * r.leaves() }

// appendPiecesOn appends the piece in each of a sheet's places, or for a sheet of
// covers the piece that follows each. Spare places come last, and are left out.
func (r *Run) appendPiecesOn(pieces []int, sheet int) []int {
	file := r.File((sheet-1)/r.sheetsFor(r.PerFile) + 1)
	layer, game := (sheet-file.Sheets.First)/r.leaves(), max(0, (sheet-file.Sheets.First)%r.leaves()-r.covers())
	for place := range r.SeriesPerSheet {
		offset := layer*r.SeriesPerSheet + place
		if r.CutAndStack {
			offset = place*r.layers(file.Serials.Len()) + layer
		}
		if offset < file.Serials.Len() {
			pieces = append(pieces, file.Series.First+offset*r.Games()+game)
		}
	}
	return pieces
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
