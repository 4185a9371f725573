// Package perm reads another maker's list of bingo cards from a CSV file.
//
// Makers share no format. A row is one card: perhaps an id and other columns, then
// its numbers or all its squares, by rows or by columns. Each number belongs to one
// column of a card, so the first rows show which of these a file has, and its game.
package perm

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/spreadsheet"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Limits of a file.
const (
	MaxCards = 1_200_000
	MaxBytes = 128 << 20
)

// A Perm is cards that are each valid. They have not been compared with each other.
type Perm struct {
	Path    string
	Variant bingo.Variant
	// Cards are in the order of their ids if those are all numbers, or else as in the file.
	Cards []Card
	// HasIDs says that a column identifies the cards, and HasCodes that one has
	// check codes.
	HasIDs, HasCodes bool
	// Ignored has the titles of the columns that are left out, other than the codes.
	Ignored []string

	// badID is about the first id that is not a number.
	badID error
}

// A Card is one row of the file.
type Card struct {
	bingo.Squares
	ID, Line int
}

// Read reads a perm of whichever game it shows. Its errors start with the path and
// the line.
func Read(files fs.FS, path string) (*Perm, error) {
	text, err := readText(files, path)
	if err != nil {
		return nil, err
	}
	r := reader{perm: &Perm{Path: path}}
	if err := spreadsheet.ScanCSV(path, text.Content, sampleBytes, r.add); err != nil {
		return nil, err
	}
	if err := r.readSample(); err != nil {
		return nil, err
	}
	if err := r.badRows.err(); err != nil {
		return nil, err
	}
	if r.perm.badID == nil {
		slices.SortStableFunc(r.perm.Cards, byID)
	}
	return r.perm, nil
}

// oldWorkbook is how an .xls file begins.
const oldWorkbook = "\xd0\xcf\x11\xe0"

func readText(files fs.FS, path string) (userfile.Text, error) {
	data, err := userfile.Read(files, path, MaxBytes)
	if err != nil {
		return userfile.Text{}, err
	}
	if spreadsheet.IsWorkbook(data) || bytes.HasPrefix(data, []byte(oldWorkbook)) {
		return userfile.Text{}, fmt.Errorf("%s is a workbook or a zip file, and a perm is read from CSV; save the sheet that has the cards as CSV", path)
	}
	return userfile.DecodeFile(path, data)
}

// Errorf returns an error about a line of the file.
func (p *Perm) Errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.Path, line, fmt.Errorf(format, args...))
}

// IDs returns the first card's id and the highest. One that is no number counts as 0.
func (p *Perm) IDs() (first, highest int) {
	return p.Cards[0].ID, slices.MaxFunc(p.Cards, byID).ID
}

func byID(a, b Card) int { return cmp.Compare(a.ID, b.ID) }

// CheckIDs returns an error unless the ids, if there are any, can be the numbers of
// an order's cards. Those start at 1 or more, and skip none.
func (p *Perm) CheckIDs() error {
	if !p.HasIDs || p.badID != nil {
		return p.badID
	}
	if first := p.Cards[0]; first.ID == 0 {
		return p.Errorf(first.Line, "the id is 0, and card numbers start at 1")
	}
	for i, card := range p.Cards[1:] {
		switch before := p.Cards[i]; {
		case card.ID == before.ID:
			return p.Errorf(card.Line, "id %d is on line %d too", card.ID, before.Line)
		case card.ID > before.ID+1:
			return p.Errorf(card.Line, "the ids skip from %d to %d, and the card numbers of an order skip none", before.ID, card.ID)
		}
	}
	return nil
}

const (
	// sampleRows decide a file's layout, so that a wrong first card does not.
	sampleRows  = 24
	sampleBytes = 16 << 10
)

// A reader holds the first rows back until it has seen enough to read them.
type reader struct {
	perm   *Perm
	header []string
	sample []row
	// layout is nil until the sample has been read.
	layout  *layout
	badRows badRows
}

func (r *reader) add(line int, cells []string) error {
	next := row{line, cells}
	switch {
	case next.width() == 0:
		return nil
	case r.layout != nil:
		return r.readCard(next)
	case len(r.sample) == 0 && !next.looksLikeCard():
		// A title above the header has few cells.
		if r.header == nil && next.filled() >= leastCells {
			r.header = normalTitles(cells)
		}
		return nil
	}
	if r.sample = append(r.sample, row{line, slices.Clone(cells)}); len(r.sample) == sampleRows {
		return r.readSample()
	}
	return nil
}

func (r *reader) readSample() (err error) {
	if r.layout != nil {
		return nil
	}
	if len(r.sample) == 0 {
		return fmt.Errorf("%s has no cards; %s", r.perm.Path, expectedRows)
	}
	if r.layout, err = findLayout(r.header, r.sample); err != nil {
		return r.perm.Errorf(r.sample[0].line, "%w", err)
	}
	l := r.layout
	r.perm.Variant, r.perm.HasIDs, r.perm.HasCodes, r.perm.Ignored = l.variant, l.id != noColumn, l.hasCodes, l.ignored
	for _, row := range r.sample {
		if err := r.readCard(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readCard(row row) error {
	p, card := r.perm, Card{Line: row.line}
	err := r.layout.readRow(row, &card.Squares)
	switch {
	case err != nil && r.header != nil && slices.Equal(normalTitles(row.cells), r.header):
		// Files that were joined have a header each.
		return nil
	case err != nil:
		r.badRows.add(p.Errorf(row.line, "this is not a card of %d balls: %w", p.Variant, err))
		return nil
	case len(p.Cards) == MaxCards:
		return p.Errorf(row.line, "one order takes up to %s cards from a file; split it", phrase.Grouped(MaxCards))
	}
	if p.HasIDs {
		var isNumber bool
		if card.ID, isNumber = number(row.cell(r.layout.id)); !isNumber && p.badID == nil {
			p.badID = p.Errorf(row.line, "the id %.24q is not a number of up to %d digits, as card numbers are", row.cell(r.layout.id), maxDigits)
		}
	}
	p.Cards = append(p.Cards, card)
	return nil
}
