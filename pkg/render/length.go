package render

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// A Length is a distance on paper. Like a [time.Duration] it is an integer that
// is written with its unit: 11 * Pt, 5 * Millimetre / 2.
type Length int64

// Units of length, all exact.
const (
	Pt         Length = 12700 // a typographic point, 1/72 inch
	Millimetre Length = 36000
	Inch       Length = 72 * Pt
)

// times returns l multiplied by factor, rounded.
func (l Length) times(factor float64) Length { return Length(math.Round(float64(l) * factor)) }

// In returns l as a number of units.
func (l Length) In(unit Length) float64 { return float64(l) / float64(unit) }

// String returns l in millimetres, to a tenth, for messages.
func (l Length) String() string {
	return strconv.FormatFloat(math.Round(l.In(Millimetre/10))/10, 'f', -1, 64) + " mm"
}

// MarshalText returns l in millimetres, precisely enough to be read back.
func (l Length) MarshalText() ([]byte, error) { return []byte(l.decimal(Millimetre) + "mm"), nil }

// UnmarshalText reads a length such as 3mm, 0.3cm, 0.125in or 9pt. A bare number
// is in millimetres, and the most is 1,500 mm.
func (l *Length) UnmarshalText(text []byte) error {
	m := lengthSyntax.FindStringSubmatch(strings.ToLower(strings.TrimSpace(string(text))))
	if m == nil {
		return fmt.Errorf("%q is not a length; write it as 3mm, 0.125in or 9pt", excerpt(string(text)))
	}
	length := lengthOf(m[1], m[2])
	if length > maxPaperSide {
		return fmt.Errorf("%v is more than the longest paper, %v; check the unit", length, maxPaperSide)
	}
	*l = length
	return nil
}

const (
	decimalSyntax = `(\d{1,5}(?:[.,]\d{1,9})?|\.\d{1,9})`
	unitSyntax    = `(mm|cm|in|pt)`
)

var (
	lengthSyntax = regexp.MustCompile(`^` + decimalSyntax + ` *` + unitSyntax + `?$`)
	units        = map[string]Length{"": Millimetre, "mm": Millimetre, "cm": 10 * Millimetre, "in": Inch, "pt": Pt}
)

// lengthOf converts the matches of decimalSyntax and unitSyntax.
func lengthOf(decimal, unit string) Length {
	n, _ := strconv.ParseFloat(strings.Replace(decimal, ",", ".", 1), 64) // the syntax admits only numbers
	return units[unit].times(n)
}

// decimal returns l in the given unit, with no trailing zeros.
func (l Length) decimal(unit Length) string {
	return strconv.FormatFloat(math.Round(l.In(unit)*1e6)/1e6, 'f', -1, 64)
}

// A dot is the precision of a PDF's coordinates here: a hundredth of a point.
const dot = Pt / 100

// dots returns l in dots, rounded to the nearest.
func (l Length) dots() int64 {
	if l < 0 {
		return int64((l - dot/2) / dot)
	}
	return int64((l + dot/2) / dot)
}

func appendLength(b []byte, l Length) []byte { return pdf.AppendHundredths(b, l.dots()) }

// appendPoint appends p as PDF has it, with y running up.
func appendPoint(b []byte, p Point) []byte { return appendLength(appendLength(b, p.X), -p.Y) }
