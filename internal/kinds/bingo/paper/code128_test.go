package paper

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/boombuler/barcode/code128"

	"github.com/tirada/tirada/internal/kinds/pdfread"
)

// barsOf returns a barcode with modules of one point, and just enough room for it.
func barsOf(t *testing.T, text string) (bars []pdfread.Rect, room pdfread.Rect) {
	symbol, err := code128.Encode(text)
	if err != nil {
		t.Fatal(err)
	}
	for x := range symbol.Bounds().Dx() {
		if symbol.At(x, 0) != color.Black {
			continue
		}
		if x == 0 || symbol.At(x-1, 0) != color.Black {
			bars = append(bars, pdfread.Rect{Min: pdfread.Point{X: float64(x)}})
		}
		bars[len(bars)-1].Max = pdfread.Point{X: float64(x + 1), Y: 20}
	}
	return bars, bars[0].Union(bars[len(bars)-1]).Inset(-quietModules)
}

func TestEverySymbolScans(t *testing.T) {
	// These have every value as data, and as the check symbol.
	for n := range 10_000 {
		text := fmt.Sprintf("%0*d-%c%d", 6+n%2, n, ' '+n%95, n)
		bars, room := barsOf(t, text)
		if got, err := scanCode128(nil, bars, room); err != nil || string(got) != text {
			t.Fatalf("%q scans as %q: %v", text, got, err)
		}
	}
}

func TestASpoiltBarcodeDoesNotScan(t *testing.T) {
	bars, room := barsOf(t, "000041-BCDFGH")
	others, _ := barsOf(t, "000042-BCDFGH")
	short := slices.Clone(bars)
	short[7].Max.Y = 2
	for want, c := range map[string]struct {
		bars []pdfread.Rect
		room pdfread.Rect
	}{
		"check symbol":     {slices.Concat(others[:12], bars[12:]), room},
		"its start":        {bars[3:], room},
		"its end":          {bars[:len(bars)-3], room},
		"bars are missing": {bars[1:], room},
		"too little blank": {bars, room.Inset(1)},
		"too short":        {short, room},
		"no symbol":        {slices.Concat(bars[:12], bars[15:]), room.Inset(-20)},
	} {
		if got, err := scanCode128(nil, c.bars, c.room); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("scanned %q with the error %v, want %q", got, err, want)
		}
	}
}
