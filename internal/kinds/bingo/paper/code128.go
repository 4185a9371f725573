package paper

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// code128Patterns has each symbol of Code 128, by its value. The six digits are the
// widths of a bar, a space, a bar and so on, in modules.
var code128Patterns = [...]int{
	212222, 222122, 222221, 121223, 121322, 131222, 122213, 122312, 132212, 221213,
	221312, 231212, 112232, 122132, 122231, 113222, 123122, 123221, 223211, 221132,
	221231, 213212, 223112, 312131, 311222, 321122, 321221, 312212, 322112, 322211,
	212123, 212321, 232121, 111323, 131123, 131321, 112313, 132113, 132311, 211313,
	231113, 231311, 112133, 112331, 132131, 113123, 113321, 133121, 313121, 211331,
	231131, 213113, 213311, 213131, 311123, 311321, 331121, 312113, 312311, 332111,
	314111, 221411, 431111, 111224, 111422, 121124, 121421, 141122, 141221, 112214,
	112412, 122114, 122411, 142112, 142211, 241211, 221114, 413111, 241112, 134111,
	111242, 121142, 121241, 114212, 124112, 124211, 411212, 421112, 421211, 212141,
	214121, 412121, 111143, 111341, 131141, 114113, 114311, 411113, 411311, 113141,
	114131, 311141, 411131, 211412, 211214, 211232, 233111,
}

const (
	switchToC, switchToB = 99, 100
	startB, startC       = 104, 105
	stop                 = 106

	barsPerSymbol, modulesPerSymbol = 3, 11
	lastBarModules                  = 2 // after the stop symbol
	quietModules                    = 10
)

// scanCode128 appends what a scanner reads from bars, which need a blank on both
// sides within room. It knows sets B and C, which hold printable ASCII.
func scanCode128(text []byte, bars []pdfread.Rect, room pdfread.Rect) ([]byte, error) {
	var buffer [24]int
	values, err := readSymbols(buffer[:0], bars, room)
	if err != nil {
		return nil, err
	}
	start, data, checksum := values[0], values[1:len(values)-2], values[len(values)-2]
	if start != startB && start != startC {
		return nil, errors.New("its start is wrong")
	}
	sum, inPairs := start, start == startC
	for i, value := range data {
		switch sum += (i + 1) * value; {
		case inPairs && value < 100:
			text = append(text, byte('0'+value/10), byte('0'+value%10))
		case value == switchToC || inPairs && value == switchToB:
			inPairs = !inPairs
		case value <= '~'-' ':
			text = append(text, byte(' '+value))
		default:
			return nil, errors.New("it has a control symbol")
		}
	}
	if sum%103 != checksum {
		return nil, errors.New("its check symbol is wrong")
	}
	return text, nil
}

// readSymbols appends the values of three symbols or more.
func readSymbols(values []int, bars []pdfread.Rect, room pdfread.Rect) ([]int, error) {
	const leastHeight = 8 // points
	symbols := len(bars) / barsPerSymbol
	if symbols < 3 || len(bars)%barsPerSymbol != 1 {
		return nil, errors.New("bars are missing")
	}
	slices.SortFunc(bars, func(a, b pdfread.Rect) int { return cmp.Compare(a.Min.X, b.Min.X) })
	first, last := bars[0], bars[len(bars)-1]
	module := (last.Max.X - first.Min.X) / float64(symbols*modulesPerSymbol+lastBarModules)
	if quiet := quietModules*module - tolerance; first.Min.X-room.Min.X < quiet || room.Max.X-last.Max.X < quiet {
		return nil, errors.New("it has too little blank beside it")
	}
	if slices.ContainsFunc(bars, func(bar pdfread.Rect) bool {
		return bar.Min.Y > first.Min.Y+tolerance || bar.Max.Y < first.Min.Y+leastHeight
	}) {
		return nil, errors.New("a bar is too short")
	}
	for ; len(bars) > 1; bars = bars[barsPerSymbol:] {
		pattern := 0
		for i, bar := range bars[:barsPerSymbol] {
			pattern = pattern*100 + modulesIn(bar.Width(), module)*10 + modulesIn(bars[i+1].Min.X-bar.Max.X, module)
		}
		value := slices.Index(code128Patterns[:], pattern)
		if value < 0 {
			return nil, errors.New("some bars are no symbol of Code 128")
		}
		values = append(values, value)
	}
	if values[len(values)-1] != stop || modulesIn(last.Width(), module) != lastBarModules {
		return nil, errors.New("its end is wrong")
	}
	return values, nil
}

// modulesIn returns 0, which no pattern has, unless width is close to 1 to 4 modules.
func modulesIn(width, module float64) int {
	if whole := math.Round(width / module); 1 <= whole && whole <= 4 && math.Abs(width-whole*module) < module/8 {
		return int(whole)
	}
	return 0
}
