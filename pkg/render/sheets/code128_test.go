package sheets

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/boombuler/barcode/code128"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/render"
)

// Stored orders were printed with the library's bars, and must reprint alike.
func TestBarsAreThoseOfAnotherEncoder(t *testing.T) {
	random, area := rand.New(rand.NewPCG(1, 2)), barcodeArea{bar: render.Rect{W: 1}}
	for range 3000 {
		var code bingo.Code
		for i := range code {
			code[i] = codeLetters[random.IntN(len(codeLetters))]
		}
		card := random.IntN(2 << random.IntN(30))
		text := appendBarcodeText(nil, numberFormatUpTo(card), card, code)
		symbol, err := code128.Encode(string(text))
		if err != nil {
			t.Fatal(err)
		}
		var got, want []int
		for x := range symbol.Bounds().Dx() {
			if symbol.At(x, 0) == color.Black {
				want = append(want, x)
			}
		}
		for _, bar := range area.appendBars(nil, render.Point{}, text) {
			for x := bar.X; x < bar.Right(); x++ {
				got = append(got, int(x))
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s is dark at the modules %v, want %v", text, got, want)
		}
	}
}
