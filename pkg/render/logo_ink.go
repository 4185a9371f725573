package render

import "image"

// faintTint is the percentage of ink below which a mark is hard to see on white.
const faintTint = 15

// A pixelMeasure gives a percentage of ink for a pixel's four inks.
type pixelMeasure func(inks []uint8) int

// colourInk counts the strongest ink, as for yellow, or the darkness of all four,
// as for beige.
func colourInk(p []uint8) int { return percentOfInk(int(max(p[0], p[1], p[2], p[3], blackTint(p)))) }

func totalInk(p []uint8) int { return percentOfInk(int(p[0]) + int(p[1]) + int(p[2]) + int(p[3])) }
func greyInk(p []uint8) int  { return percentOfInk(int(blackTint(p))) }

func percentOfInk(samples int) int { return (100*samples + 127) / 255 }

// peak returns the greatest measure that at least one pixel in oneIn reaches, so
// that specks and JPEG noise do not count.
func peak(inks *image.CMYK, measure pixelMeasure, oneIn int) int {
	var counts [401]int
	for i := 0; i < len(inks.Pix); i += 4 {
		counts[measure(inks.Pix[i:])]++
	}
	percent, reached := len(counts), 0
	for reached*oneIn < len(inks.Pix)/4 {
		percent--
		reached += counts[percent]
	}
	return percent
}

// lostShare returns the percentage of a picture's opaque pixels that lie in shapes
// with no visible ink, as white lettering on a transparent ground does. White
// that touches ink, such as the inside of an outline, is not lost.
func lostShare(inks *image.CMYK, opaque []bool, measure pixelMeasure) int {
	width := inks.Rect.Dx()
	seen := make([]bool, len(opaque))
	var pending []int // seen, but their neighbours are not yet
	all, lost := 0, 0
	see := func(pixel int) {
		if pixel >= 0 && pixel < len(opaque) && opaque[pixel] && !seen[pixel] {
			seen[pixel] = true
			pending = append(pending, pixel)
			lost--
		}
	}
	for pixel := range opaque {
		if opaque[pixel] {
			all++
			lost++
			if measure(inks.Pix[4*pixel:]) >= faintTint {
				see(pixel)
			}
		}
	}
	for len(pending) > 0 {
		pixel := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		see(pixel - width)
		see(pixel + width)
		if pixel%width > 0 {
			see(pixel - 1)
		}
		if pixel%width < width-1 {
			see(pixel + 1)
		}
	}
	return 100 * lost / max(all, 1)
}
