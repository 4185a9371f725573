// Package sheets prints bingo series as press-ready paper, with a packing list.
//
// A [Design] says how the paper looks and how it is imposed, and a [Run] what
// is printed with it. A [Printer] checks both once, and then prints any of the
// run's sheets, alone or together, always alike.
//
// A sheet is a page of a PDF. It has one place or several, each for one series.
// A serial numbers what is sold: a series, or a book with a series for each game.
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

	SeriesPerSheet int `json:"series_per_sheet"`
	// CutSize is the size of a series once it is cut out of the sheet. The zero
	// value makes it as large as the sheet allows.
	CutSize render.Paper `json:"cut_size,omitzero"`
	// Gutter is the waste between two series. With none, one cut separates them.
	Gutter render.Length `json:"gutter,omitempty"`
	// CutAndStack numbers each file down through its piles, and not across its
	// sheets, so that the cut piles run in order when they are stacked.
	CutAndStack bool `json:"cut_and_stack,omitempty"`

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
}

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

// Games returns the number of series under one serial: 1, unless there are books.
func (d *Design) Games() int { return len(d.Colours) }

func (d *Design) makesBooks() bool { return d.Games() > 1 }

// imposed reports whether the series are cut out of their sheets.
func (d *Design) imposed() bool { return d.SeriesPerSheet > 1 || d.CutSize != render.Paper{} }

func (d *Design) blackOnly() bool {
	return !slices.ContainsFunc(d.Colours, func(c Colour) bool { return !c.ink.BlackOnly() })
}

// A SettingError says which setting cannot be printed, and why.
type SettingError struct {
	// Setting is a [Design]'s JSON key with hyphens for underscores, or "order".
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
