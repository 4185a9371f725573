package pack

import (
	"math"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
)

// Units are what a pack measures x and y in. Layers are always counted in ones.
type Units string

// The zero value is Halves.
const (
	// Halves make a tile 2 wide and 2 high.
	Halves Units = "halves"
	// Tiles make it 1 by 1, so that a tile may lie at 1.5.
	Tiles Units = "tiles"
)

// halves returns how many half tiles make a unit.
func (u Units) halves() float64 {
	if u == Tiles {
		return 2
	}
	return 1
}

// floatError is how far a position may be from the grid. An engine that keeps
// positions in 32-bit floats writes 1.5 as 1.50000012 or 1.4999999.
const floatError = 0.001

// read returns a number in half tiles, if it is on their grid. It may be in quotes,
// as when a spreadsheet was turned into JSON.
func (u Units) read(value string) (int, bool) {
	n, isNumber := userfile.Decimal(strings.Trim(value, `"`))
	nearest := math.Round(n * u.halves())
	if !isNumber || math.Abs(n*u.halves()-nearest) > floatError || math.Abs(nearest) > math.MaxInt32 {
		return 0, false
	}
	return int(nearest), true
}

func (u Units) write(halves int) string {
	return strconv.FormatFloat(float64(halves)/u.halves(), 'f', -1, 64)
}
