package sheets

import (
	"errors"
	"iter"
	"time"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// A Run is one order's paper. Its series, cards, sheets and files each count
// from 1 through the whole run.
type Run struct {
	Design
	// Order is printed on every card.
	Order string
	Date  time.Time
	// Logo may be nil.
	Logo *render.Logo
	// Serials is the number of series or, if there are books, of books.
	// PerFile is the most of them in one file.
	Serials, PerFile int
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
type File struct{ Serials, Series, Sheets Range }

func (f File) cards() Range {
	return Range{firstCard(f.Series.First), f.Series.Last * bingo.CardsPerSeries}
}

func firstCard(series int) int { return (series-1)*bingo.CardsPerSeries + 1 }

func (r *Run) validate() error {
	if r.Serials < 1 || r.PerFile < 1 {
		return errors.New("a run and each of its files need at least one series")
	}
	return r.Design.validate()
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

// SerialOf returns a series' serial, and its game counted from 1.
func (r *Run) SerialOf(series int) (serial, game int) {
	return r.FirstSerial + (series-1)/r.Games(), (series-1)%r.Games() + 1
}

// SheetsOf returns the sheets that carry a serial, one for each game.
func (r *Run) SheetsOf(serial int) Range {
	file := r.File((serial-r.FirstSerial)/r.PerFile + 1)
	offset := serial - file.Serials.First
	layer := offset / r.SeriesPerSheet
	if r.CutAndStack {
		layer = offset % r.layers(file.Serials.Len())
	}
	first := file.Sheets.First + layer*r.Games()
	return Range{first, first + r.Games() - 1}
}

// layers returns how many serials deep a file's piles are. A layer is a sheet
// for each game, so that cutting through it gives whole books.
func (r *Run) layers(serials int) int    { return ceilDiv(serials, r.SeriesPerSheet) }
func (r *Run) sheetsFor(serials int) int { return r.layers(serials) * r.Games() }

// appendSeriesOn appends the series in each of a sheet's places. Spare places
// come last, and are left out.
func (r *Run) appendSeriesOn(series []int, sheet int) []int {
	file := r.File((sheet-1)/r.sheetsFor(r.PerFile) + 1)
	layer, game := (sheet-file.Sheets.First)/r.Games(), (sheet-file.Sheets.First)%r.Games()
	for place := range r.SeriesPerSheet {
		offset := layer*r.SeriesPerSheet + place
		if r.CutAndStack {
			offset = place*r.layers(file.Serials.Len()) + layer
		}
		if offset < file.Serials.Len() {
			series = append(series, file.Series.First+offset*r.Games()+game)
		}
	}
	return series
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
