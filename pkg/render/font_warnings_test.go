package render_test

import (
	"bytes"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/tirada/tirada/pkg/render"
)

// withAxes returns a variable font whose axes all run from 100, by default, to 900.
func withAxes(tags ...string) *render.Font {
	ttf := bytes.Replace(goregular.TTF, []byte("fpgm"), []byte("fvar"), 1) // in place of its hints
	fvar := []byte{0, 1, 0, 0, 0, 16, 0, 2, 0, byte(len(tags)), 0, 20, 0, 0, 0, 0}
	for _, tag := range tags {
		fvar = append(fvar, tag+"\x00\x64\x00\x00"+"\x00\x64\x00\x00"+"\x03\x84\x00\x00"+"\x00\x00\x01\x00"...)
	}
	copy(table(ttf, "fvar"), fvar)
	return must(render.ParseFont(ttf))
}

func TestWarnsOfAVariableFont(t *testing.T) {
	wantWarnings(t, must(render.ParseFont(goregular.TTF)).Warnings())
	wantWarnings(t, withAxes("wdth", "wght").Warnings(), "GoRegular is a variable font, and prints only in its default weight, 100")
	wantWarnings(t, withAxes("wdth").Warnings(), "prints only in its default style")
}

func TestWarnsOfASymbolFont(t *testing.T) {
	for offset, class := range map[int]byte{30: 12, 32: 5} {
		ttf := bytes.Clone(goregular.TTF)
		table(ttf, "OS/2")[offset] = class
		wantWarnings(t, must(render.ParseFont(ttf)).Warnings(), "GoRegular calls itself a symbol font")
	}
}
