package userfile

import (
	"math"
	"strconv"
	"strings"
)

// WholeNumber reads "2", and also "2.0" and "2e0", which scripts and game engines
// write for it. The number must fit 32 bits.
func WholeNumber(text string) (int, bool) { return ScaledNumber(text, 1) }

// ScaledNumber returns a decimal number times scale, if that is whole and fits 32 bits.
func ScaledNumber(text string, scale float64) (int, bool) {
	n, isDecimal := Decimal(text)
	if n *= scale; !isDecimal || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, false
	}
	return int(n), true
}

// Decimal is [strconv.ParseFloat] without what else that takes, such as "NaN" and "0x1p2".
func Decimal(text string) (float64, bool) {
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil && strings.Trim(text, "0123456789+-.eE") == ""
}
