package sheets

import (
	"strings"

	"github.com/tirada/tirada/pkg/render"
)

// A coverText is the white plate that carries a book's serial on its cover.
type coverText struct {
	plate        render.Rect
	word, serial textLine
}

// cover puts the plate in the top right corner, where a seller sees it in a pile.
func (t *textFitter) cover() (cover coverText) {
	size := t.layout.size
	width := max(min(48*mm, size.Width*2/5), 26*mm)
	inset := min(9*mm, size.Width/16)
	cover.plate = render.Rect{X: size.Width - inset - width, Y: inset, W: width, H: width / 3}

	word := t.serialWord()
	if t.run.Proof {
		word = joined(t.words.proof, word)
	}
	box := cover.plate.Inset(width / 28)
	above := cutTop(&box, box.H/3)
	cover.word = t.fitUpTo("cover", strings.ToUpper(word), above, regular(), above.H*7/10, render.Centre)
	cover.serial = t.fitUpTo("cover", t.widestNumber(t.serials), box, bold(), box.H*9/10, render.Centre)
	return cover
}

func (cover *coverText) drawPlate(c *render.Canvas) {
	c.Fill(render.RoundedRect{Rect: cover.plate, Radius: 2 * mm}, render.White)
	cover.word.draw(c)
}
