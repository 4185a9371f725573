// Package sheets prints bingo cards as press-ready paper, with a packing list.
//
// A [Design] says how the paper looks and how it is imposed, and a [Run] what
// is printed with it. A [Printer] checks both once, and then prints any of the
// run's sheets, alone or together, always alike.
//
// A sheet is a page of a PDF, or two if it has a back. It has one place or several,
// each for a piece: the cards that are cut out together, by default a series of
// 90 balls. A serial numbers what is sold: a piece, or a book with a piece for
// each game.
package sheets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

const mm, pt = render.Millimetre, render.Pt

// Limits of a [Design].
const (
	MaxGames = 30

	maxPerSheet    = 100
	maxFirstSerial = 999_999_999
	maxFirstCard   = 999_999_999_999
	maxMargin      = 50 * mm
	maxGutter      = 50 * mm
)

// A Design is everything about bingo paper but its numbers. Start from
// [DefaultDesign].
type Design struct {
	Paper     render.Paper     `json:"paper"`
	Bleed     render.Length    `json:"bleed,omitempty"`
	CropMarks bool             `json:"crop_marks,omitempty"`
	Condition render.Condition `json:"output_condition"`

	// Balls is the game. The zero value means 90 balls.
	Balls bingo.Variant `json:"balls,omitzero" engine:"2"`
	// On is the number of cards on a piece. The zero value means the game's usual cut.
	On int `json:"on,omitzero" engine:"2"`
	// Loose says that cards of 90 balls form no series, so that no piece is called one.
	Loose bool `json:"loose,omitzero" engine:"2"`

	// SeriesPerSheet is the number of pieces on a sheet.
	SeriesPerSheet int `json:"series_per_sheet"`
	// CutSize is the size of a piece once it is cut out of the sheet. The zero
	// value makes it as large as the sheet allows.
	CutSize render.Paper `json:"cut_size,omitzero"`
	// Gutter is the waste between two pieces. With none, one cut separates them.
	Gutter render.Length `json:"gutter,omitempty"`
	// CutAndStack numbers each file down through its piles, and not across its
	// sheets, so that the cut piles run in order when they are stacked.
	CutAndStack bool `json:"cut_and_stack,omitempty"`
	// Margin is the blank along a sheet's edges. Nil means 10 mm around pieces that
	// are cut out, and otherwise what an office printer needs.
	Margin *render.Length `json:"margin,omitzero" engine:"2"`
	// PerforationMarks marks the perforations in the margin of plain paper with six
	// cards of 90 balls. All other paper has such marks.
	PerforationMarks bool `json:"perforation_marks,omitzero" engine:"2"`

	// CardArea is where the cards lie on [Run.Artwork]. The zero value means that
	// there is no artwork.
	CardArea Area `json:"card_area,omitzero" engine:"2"`
	// HasCover begins each book with [Run.Cover].
	HasCover bool `json:"has_cover,omitzero" engine:"2"`
	// HasBack follows each sheet's front with a page of [Run.Back].
	HasBack bool `json:"has_back,omitzero" engine:"2"`
	// FlipShortEdge lays the backs out for a press that turns a sheet over its
	// short edge, and not over its long one.
	FlipShortEdge bool `json:"flip_short_edge,omitzero" engine:"2"`

	// Style is the zero value for the game's usual one: plain for 90 balls, and
	// otherwise bold.
	Style Style `json:"style,omitzero" engine:"2"`
	// Set and Maker are printed on every card and carton label.
	Set   string `json:"set,omitzero" engine:"2"`
	Maker string `json:"maker,omitzero" engine:"2"`
	// Colours has the colour of each game. Two or more make books.
	Colours []Colour `json:"colours"`
	// LogoInColour keeps a logo's colours on black paper, which otherwise needs
	// one plate only.
	LogoInColour bool     `json:"logo_in_colour,omitempty"`
	Title        string   `json:"title,omitempty"`
	Footer       string   `json:"footer,omitempty"`
	Price        string   `json:"price,omitempty"`
	Language     Language `json:"lang"`
	FirstSerial  int      `json:"first_serial"`
	// FirstCard is the number printed on the run's first card. The zero value means 1.
	FirstCard int `json:"first_card,omitzero" engine:"2"`
	// Barcode puts each card's number and check code on it in Code 128.
	Barcode bool `json:"barcode,omitempty"`
	// Proof marks every card as not for play.
	Proof bool `json:"proof,omitempty"`
	// WholeProof makes a proof show every game and the cover, and not one sheet.
	WholeProof bool `json:"whole_proof,omitzero" engine:"2"`
}

// A Style is the look of a card.
type Style string

// The styles.
const (
	// Plain has thin lines in the game's colour, and tinted blanks.
	Plain Style = "plain"
	// Bold has a solid border that names its colour, and a large card number.
	Bold Style = "bold"
)

// DefaultDesign returns one series on A4, in black, labelled in English.
func DefaultDesign() Design {
	return Design{
		Paper:          render.A4,
		Condition:      render.FOGRA39,
		SeriesPerSheet: 1,
		Colours:        []Colour{Black},
		Language:       English,
		FirstSerial:    1,
	}
}

// Games returns the number of games under one serial: 1, unless there are books.
func (d *Design) Games() int { return len(d.Colours) }

func (d *Design) makesBooks() bool { return d.Games() > 1 }

// imposed reports whether the pieces are cut out of their sheets.
func (d *Design) imposed() bool { return d.SeriesPerSheet > 1 || d.CutSize != render.Paper{} }

func (d *Design) isBold() bool {
	return d.Style == Bold || d.Style == "" && d.Variant() != bingo.Balls90
}

func (d *Design) hasArtwork() bool    { return d.CardArea != Area{} }
func (d *Design) hasAnyArtwork() bool { return d.hasArtwork() || d.HasCover || d.HasBack }

func (d *Design) blackOnly() bool {
	return !slices.ContainsFunc(d.Colours, func(c Colour) bool { return !c.ink.BlackOnly() })
}

// A SettingError says which setting cannot be printed, and why.
type SettingError struct {
	// Setting is a [Design]'s JSON key with hyphens for underscores, or a field of
	// [Run] in lower case.
	Setting string
	Err     error
}

func (e *SettingError) Error() string { return e.Setting + ": " + e.Err.Error() }
func (e *SettingError) Unwrap() error { return e.Err }

func settingErrorf(setting, format string, args ...any) error {
	return &SettingError{setting, fmt.Errorf(format, args...)}
}

func (d *Design) validate() error {
	if err := d.validateCut(); err != nil {
		return err
	}
	switch {
	case d.FirstCard < 0 || d.FirstCard > maxFirstCard:
		return settingErrorf("first-card", "%d is out of range; use 1 to %d", d.FirstCard, maxFirstCard)
	case d.Bleed < 0 || d.Bleed > render.MaxBleed:
		return settingErrorf("bleed", "%v is out of range; use up to %v (3mm is usual)", d.Bleed, render.MaxBleed)
	case d.SeriesPerSheet < 1 || d.SeriesPerSheet > maxPerSheet:
		return settingErrorf("series-per-sheet", "%d is out of range; use 1 to %d", d.SeriesPerSheet, maxPerSheet)
	case d.Gutter < 0 || d.Gutter > maxGutter:
		return settingErrorf("gutter", "%v is out of range; use 0 to %v", d.Gutter, maxGutter)
	case d.Margin != nil && (*d.Margin < 0 || *d.Margin > maxMargin):
		return settingErrorf("margin", "%v is out of range; use 0 to %v", *d.Margin, maxMargin)
	case d.Style != "" && d.Style != Plain && d.Style != Bold:
		return settingErrorf("style", "unknown style %.20q; use %s or %s", d.Style, Plain, Bold)
	case d.HasCover && !d.makesBooks():
		return settingErrorf("cover", "only a book has a cover; give two games or more")
	case d.FirstSerial < 0 || d.FirstSerial > maxFirstSerial:
		return settingErrorf("first-serial", "%d is out of range; use 0 to %d", d.FirstSerial, maxFirstSerial)
	case d.Games() < 1 || d.Games() > MaxGames:
		return settingErrorf("colours", "there are %d; give 1 to %d", d.Games(), MaxGames)
	case translations[d.Language] == nil:
		return settingErrorf("lang", "unknown language %.20q; use %s or %s", d.Language, English, Spanish)
	}
	for game, colour := range d.Colours {
		if colour == (Colour{}) {
			return &SettingError{"colours", errors.New("one is empty; name a colour for each game")}
		}
		if earlier := slices.IndexFunc(d.Colours[:game], func(c Colour) bool { return c.ink == colour.ink }); earlier >= 0 {
			return settingErrorf("colours", "games %d and %d are both %v; give each game its own colour", earlier+1, game+1, colour)
		}
	}
	return nil
}
