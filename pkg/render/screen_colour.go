package render

import "fmt"

// A screenColour is red, green and blue, in sRGB.
type screenColour [3]uint8

func (s screenColour) String() string { return fmt.Sprintf("#%x", s[:]) }

// overprints is how solid inks look on coated paper, alone and together. Bit 0 of
// the index stands for cyan, bit 1 for magenta and bit 2 for yellow.
var overprints = [8]screenColour{
	{255, 255, 255}, {0, 174, 239}, {236, 0, 140}, {46, 49, 146},
	{255, 242, 0}, {0, 166, 81}, {237, 28, 36}, {54, 54, 57},
}

var solidBlack = screenColour{35, 31, 32}

// onScreen returns how inks, from 0 to 255, look in print. Their dots cover the
// paper in patches of each overprint, which the eye averages, and black darkens
// them all. Subtracting the inks from white would give neon colours that no press
// can print.
func onScreen(inks [4]uint8) (screen screenColour) {
	const solid = 255
	var sums [3]int64
	for patch, colour := range overprints {
		area := int64(1)
		for bit, ink := range inks[:3] {
			if patch>>bit&1 == 0 {
				ink = solid - ink
			}
			area *= int64(ink)
		}
		for i, light := range colour {
			sums[i] += area * int64(light)
		}
	}
	const whole = solid * solid * solid * solid * solid
	for i, sum := range sums {
		passed := solid*solid - int64(inks[3])*int64(solid-solidBlack[i])
		screen[i] = uint8((sum*passed + whole/2) / whole)
	}
	return screen
}

func (c Colour) onScreen() screenColour {
	cyan, magenta, yellow, black := c.Inks()
	sample := func(percent int) uint8 { return uint8((percent*255 + 50) / 100) }
	return onScreen([4]uint8{sample(cyan), sample(magenta), sample(yellow), sample(black)})
}
