package skeletonfile

import (
	"math"
	"regexp"
	"strconv"
)

// decimal leaves out what else [strconv.ParseFloat] takes, such as "NaN" and "0x1p2".
var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// wholeNumber reads "2", and also "2.0" and "2e0", which scripts write for it.
func wholeNumber(text string) (int, bool) { return scaledNumber(text, 1) }

// scaledNumber returns a number times scale, if that is whole.
func scaledNumber(text string, scale float64) (int, bool) {
	n, err := strconv.ParseFloat(text, 64)
	if n *= scale; err != nil || !decimal.MatchString(text) || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return 0, false
	}
	return int(n), true
}
