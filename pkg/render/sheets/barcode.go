package sheets

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

const (
	// printerDot is a dot at 300 dpi. Bars of whole dots print evenly on any laser.
	printerDot = render.Inch / 300
	// quietModules is the blank that Code 128 needs on both sides.
	quietModules = 10
)

// A barcodeArea is where the bars of the first card lie.
type barcodeArea struct {
	// bar is the first module.
	bar       render.Rect
	quietFrom render.Length
}

// appendBarcodeText appends what a scanner reads, such as 000041-BCDFGH.
func appendBarcodeText(b []byte, cards numberFormat, card int, code bingo.Code) []byte {
	return append(append(cards.append(b, card), '-'), code[:]...)
}

// leastBarsWidth holds the narrowest barcode of a card's number of up to eight digits.
const leastBarsWidth = 53 * mm

// placeBarcode takes the middle of a strip, or its right if it has text too, with
// the widest bars that there is room for.
func placeBarcode(strip render.Rect, cards numberFormat, besideText bool) (barcodeArea, error) {
	const narrowest, clearance = 3 * printerDot, 3 * mm / 4
	share, blank := strip.W*9/10, 2*clearance
	if besideText {
		share, blank = strip.W*2/5, 26*mm
	}
	// All the barcodes of a run are equally long.
	unit := barcodeArea{bar: render.Rect{W: 1}}
	sample := unit.appendBars(nil, render.Point{}, appendBarcodeText(nil, cards, 0, bingo.Code([]byte("BBBBBB"))))
	modules := sample[len(sample)-1].Right() + 2*quietModules
	module := min(max(share/modules/printerDot*printerDot, narrowest), 2*narrowest)
	if least := modules*module + blank; strip.W < least {
		return barcodeArea{}, settingErrorf("barcode", "it needs a card %v wide, and these are %v; use larger paper or fewer cards on a sheet", least, strip.W)
	}
	from := strip.Centre().X - modules*module/2
	if besideText {
		from = strip.Right() - clearance - modules*module
	}
	return barcodeArea{
		bar:       render.Rect{X: from + quietModules*module, Y: strip.Y + clearance, W: module, H: strip.H - 2*clearance},
		quietFrom: from,
	}, nil
}

// appendBars appends the bars that spell text, moved by an offset.
func (a *barcodeArea) appendBars(bars []render.Rect, offset render.Point, text []byte) []render.Rect {
	var buffer [32]byte
	x, y, module := a.bar.X+offset.X, a.bar.Y+offset.Y, a.bar.W
	for _, symbol := range appendCode128(buffer[:0], text) {
		for widths := code128Widths[symbol]; len(widths) >= 2; widths = widths[2:] {
			bar, space := render.Length(widths[0]-'0')*module, render.Length(widths[1]-'0')*module
			bars = append(bars, render.Rect{X: x, Y: y, W: bar, H: a.bar.H})
			x += bar + space
		}
	}
	return bars
}
