package render

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

const (
	maxLogoSide = 1200 // pixels, which is 100 mm at 300 dpi
	// maxInk is the most ink on one spot, 240%, which even newsprint can dry.
	maxInk = 255 * 240 / 100
	// greyTolerance is how much the channels of a grey may differ, for JPEG noise.
	greyTolerance = 6
)

// reducedSize returns the size that [toCMYK] gives a picture, and how many pixels
// each way become one.
func reducedSize(whole image.Point) (size image.Point, step int) {
	step = (max(whole.X, whole.Y) + maxLogoSide - 1) / maxLogoSide
	return whole.Add(image.Pt(step-1, step-1)).Div(step), step
}

// toCMYK converts a picture to process inks, at no more than maxLogoSide
// pixels a side. It uses only integers, so every machine gets the same bytes.
// opaque is true for each pixel that was less than half transparent.
func toCMYK(picture image.Image) (out *image.CMYK, opaque []bool) {
	bounds := picture.Bounds()
	size, step := reducedSize(bounds.Size())
	out = image.NewCMYK(image.Rectangle{Max: size})
	opaque = make([]bool, 0, len(out.Pix)/4)
	inks, isCMYK := picture.(*image.CMYK)
	row := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	type sum struct {
		channels [4]int
		count    int
	}
	sums := make([]sum, out.Rect.Dx())
	for y := range out.Rect.Dy() {
		clear(sums)
		for from := bounds.Min.Y + y*step; from < min(bounds.Min.Y+(y+1)*step, bounds.Max.Y); from++ {
			if isCMYK {
				copy(row.Pix, inks.Pix[inks.PixOffset(bounds.Min.X, from):])
			} else {
				draw.Draw(row, row.Rect, picture, image.Pt(bounds.Min.X, from), draw.Src)
			}
			for x := range bounds.Dx() {
				s := &sums[x/step]
				s.count++
				for i := range s.channels {
					s.channels[i] += int(row.Pix[4*x+i])
				}
			}
		}
		for x, s := range sums {
			var mean [4]uint8
			for i, total := range s.channels {
				mean[i] = uint8((total + s.count/2) / s.count)
			}
			opaque = append(opaque, isCMYK || mean[3] >= 128)
			if isCMYK {
				out.SetCMYK(x, y, color.CMYK{C: mean[0], M: mean[1], Y: mean[2], K: mean[3]})
			} else {
				out.SetCMYK(x, y, inksFor(color.RGBA{R: mean[0], G: mean[1], B: mean[2], A: mean[3]}))
			}
		}
	}
	return out, opaque
}

// inksFor returns the inks that show a colour laid on white paper.
func inksFor(c color.RGBA) color.CMYK {
	paper := 255 - int(c.A) // the channels are already multiplied by alpha
	red, green, blue := int(c.R)+paper, int(c.G)+paper, int(c.B)+paper
	light := max(red, green, blue)
	if light-min(red, green, blue) <= greyTolerance {
		return color.CMYK{K: uint8(255 - light)}
	}
	// The usual formula divides by light alone, which gives a nearly black pixel
	// far too much coloured ink.
	ink := func(channel int) int { return (light - channel) * 255 / max(light, 128) }
	cyan, magenta, yellow, black := ink(red), ink(green), ink(blue), 255-light
	if total, room := cyan+magenta+yellow, maxInk-black; total > room {
		cyan, magenta, yellow = cyan*room/total, magenta*room/total, yellow*room/total
	}
	return color.CMYK{C: uint8(cyan), M: uint8(magenta), Y: uint8(yellow), K: uint8(black)}
}

func cmykSamples(inks *image.CMYK) (space pdf.ColourSpace, samples []byte) {
	return pdf.DeviceCMYK, inks.Pix
}

// blackSamples returns each pixel's darkness, to be printed in black ink alone.
func blackSamples(inks *image.CMYK) (space pdf.ColourSpace, samples []byte) {
	samples = make([]byte, len(inks.Pix)/4)
	for i := range samples {
		samples[i] = blackTint(inks.Pix[4*i:])
	}
	return pdf.BlackTints(), samples
}

// blackTint returns the darkness of a pixel's four inks, from 0 to 255.
func blackTint(p []uint8) uint8 {
	luma, _, _ := color.RGBToYCbCr(color.CMYKToRGB(p[0], p[1], p[2], p[3]))
	return 255 - luma
}
