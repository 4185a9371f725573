package render

import (
	"fmt"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Colour is a mix of the four process inks. The zero Colour is [Black], so
// text and lines show unless they are given another.
type Colour struct {
	// Percentages. Black is kept as what is missing from 100.
	cyan, magenta, yellow, notBlack uint8
}

var (
	// Black is solid black ink and no other, so it needs one plate and cannot
	// print out of register.
	Black = CMYK(0, 0, 0, 100)
	// White is bare paper.
	White = CMYK(0, 0, 0, 0)
)

// CMYK returns the colour with these percentages of ink, each held to 0–100.
func CMYK(cyan, magenta, yellow, black int) Colour {
	return Colour{percentage(cyan), percentage(magenta), percentage(yellow), 100 - percentage(black)}
}

func percentage(n int) uint8 { return uint8(min(max(n, 0), 100)) }

// Inks returns the percentage of each ink.
func (c Colour) Inks() (cyan, magenta, yellow, black int) {
	return int(c.cyan), int(c.magenta), int(c.yellow), 100 - int(c.notBlack)
}

// Tint returns c lightened to a percentage of its strength.
func (c Colour) Tint(percent int) Colour {
	screen := func(ink int) int { return (ink*int(percentage(percent)) + 50) / 100 }
	cyan, magenta, yellow, black := c.Inks()
	return CMYK(screen(cyan), screen(magenta), screen(yellow), screen(black))
}

// BlackOnly reports whether c needs no ink but black.
func (c Colour) BlackOnly() bool { return c.cyan == 0 && c.magenta == 0 && c.yellow == 0 }

// String returns c as printers write it: C0 M100 Y100 K0.
func (c Colour) String() string {
	cyan, magenta, yellow, black := c.Inks()
	return fmt.Sprintf("C%d M%d Y%d K%d", cyan, magenta, yellow, black)
}

func appendColour(b []byte, c Colour) []byte {
	for _, ink := range [...]uint8{c.cyan, c.magenta, c.yellow, 100 - c.notBlack} {
		b = pdf.AppendHundredths(b, int64(ink))
	}
	return b
}
