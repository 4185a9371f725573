package render

import (
	"encoding/binary"
	"fmt"
	"image"
	"sync"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// pressPPI is the resolution that printers ask for.
const pressPPI = 300

var artworkLimits = pictureLimits{megapixels: 50, cure: fmt.Sprintf("export it at %d ppi", pressPPI)}

// A picture is artwork from a PNG or a JPEG.
type picture struct {
	// width and height are in pixels, once it is upright.
	width, height Length
	// stated is the size on paper that its file gives, or zero.
	stated  Paper
	profile colourProfile
	// keptRGB says that it is an RGB JPEG, and totalInk is measured in a CMYK one.
	keptRGB  bool
	totalInk int
	image    pdf.Artwork
	// reduced is made when a preview first needs it.
	reduced func() *image.CMYK
}

func parsePicture(file []byte) (*picture, error) {
	decoded, err := decodePicture(file, artworkLimits)
	if err != nil {
		return nil, err
	}
	size := decoded.Bounds().Size()
	p := &picture{width: Length(size.X), height: Length(size.Y), profile: embeddedProfile(file)}
	turn := jpegOrientation(file)
	if _, _, transpose := turn.steps(); transpose {
		p.width, p.height = p.height, p.width
	}
	if count, per := statedResolution(file); count > 0 {
		p.stated = Paper{p.width * per / count, p.height * per / count}
	}
	p.reduced = sync.OnceValue(func() *image.CMYK {
		again, _ := decodePicture(file, artworkLimits) // keeping the pixels would hold up to 400 MB
		inks, _ := toCMYK(again)
		return applyOrientation(inks, turn)
	})
	p.image = pdf.Artwork{Matrix: turn.matrix(), Width: 1, Height: 1}
	if isPNG(file) {
		p.image.Objects = []pdf.Object{convertedImage(decoded)}
		return p, nil
	}
	switch decoded := decoded.(type) {
	case *image.CMYK:
		p.image.Objects, p.totalInk = pdf.CMYKJPEG(file, size), peakTotalInk(decoded)
	case *image.Gray:
		p.image.Objects = pdf.GreyJPEG(file, size)
	default:
		p.keptRGB = true
		p.image.Objects, p.image.Version = pdf.RGBJPEG(file, size, p.profile.rgbData())
	}
	return p, nil
}

// statedResolution returns how many pixels a file says that there are to a
// length, or 0 if it does not say or they are not square.
func statedResolution(file []byte) (count, per Length) {
	const metres = 1
	if c := pngChunk(file, "pHYs"); len(c) == 9 && c[8] == metres && string(c[:4]) == string(c[4:8]) {
		return Length(binary.BigEndian.Uint32(c)), 1000 * Millimetre
	}
	const app0, inches, centimetres = 0xE0, 1, 2
	for s := range jpegSegments(file, app0, "JFIF\x00") {
		if len(s) < 7 || string(s[3:5]) != string(s[5:7]) {
			break
		}
		switch count := Length(binary.BigEndian.Uint16(s[3:])); s[2] {
		case inches:
			return count, Inch
		case centimetres:
			return count, 10 * Millimetre
		}
	}
	return 0, 0
}

// usualBleeds are those that designers give. Any bleed at all would let most
// pictures of the wrong shape pass for one with a wide bleed.
var usualBleeds = [...]Length{
	0, 3 * Millimetre, Inch / 8, 2 * Millimetre, 5 * Millimetre, Inch / 4, 4 * Millimetre, Millimetre, 3 * Millimetre / 2, 6 * Millimetre,
}

func (p *picture) place(piece Paper, bleed Length) (Rect, error) {
	if margin, ok := evenMargin(p.stated, piece); ok {
		return piece.Rect().Inset(-margin), nil
	}
	best := bleed
	for _, usual := range usualBleeds {
		// The bleed that is asked for wins unless another is better by more than rounding.
		if p.mismatch(piece, best) > p.pixel(piece) && p.mismatch(piece, usual) < p.mismatch(piece, best) {
			best = usual
		}
	}
	if p.mismatch(piece, best) > max(sizeTolerance, p.pixel(piece)) {
		return Rect{}, fmt.Errorf("its %d × %d pixels do not have the proportions of the piece, %s", p.width, p.height, dimensions(piece))
	}
	return piece.Rect().Inset(-best), nil
}

// mismatch returns how far the picture's shorter side is from that of a piece
// with a bleed, when their longer sides are equal.
func (p *picture) mismatch(piece Paper, bleed Length) Length {
	whole := withBleed(piece, bleed)
	return abs(whole.Width*p.height-whole.Height*p.width) / max(p.width, p.height)
}

// pixel returns about how large a pixel is on a piece, up to 2 mm, so that a
// thumbnail does not fit every shape.
func (p *picture) pixel(piece Paper) Length {
	return min(max(piece.Width, piece.Height)/max(p.width, p.height), 2*Millimetre)
}

func (p *picture) sizeFor(piece Paper, bleed Length) string {
	whole := withBleed(piece, bleed)
	pixels := func(side Length) Length { return (side*pressPPI + Inch/2) / Inch }
	size := fmt.Sprintf("at %d × %d pixels, which is %s at %d ppi", pixels(whole.Width), pixels(whole.Height), dimensions(whole), pressPPI)
	if bleed > 0 {
		size += fmt.Sprintf(" with %v of bleed on every side", bleed)
	}
	return size
}

func (p *picture) warnings(f FittedArtwork, press knownCondition) []error {
	all := []error{p.checkResolution(f), p.checkScale(f), p.checkBleedKnown(f), checkTotalInk(p.totalInk, press)}
	if p.keptRGB {
		return append(all, notPDFX("RGB colour", "leave the press to convert it, or save it as a CMYK JPEG, or as a PNG, which Tirada converts"))
	}
	return append(all, p.profile.check(press))
}

func (p *picture) checkResolution(f FittedArtwork) error {
	ppi := (p.width*Inch + f.extent.W/2) / f.extent.W
	if ppi >= leastPPI {
		return nil
	}
	return fmt.Errorf("it prints at %d ppi, and under %d looks coarse; export it %s", ppi, leastPPI, p.sizeFor(f.piece, f.bleed()))
}

// checkScale reports a picture that was made for another size. A low resolution is
// a program's default, and says nothing of what was meant.
func (p *picture) checkScale(f FittedArtwork) error {
	if p.stated.Width == 0 || p.width*Inch < (leastPPI-1)*p.stated.Width || abs(p.stated.Width-f.extent.W) <= sizeTolerance {
		return nil
	}
	return fmt.Errorf("its resolution makes it %s, so it is scaled to %d%% for a piece of %s; look at a proof, or export it %s",
		dimensions(p.stated), (100*f.extent.W+p.stated.Width/2)/p.stated.Width, dimensions(f.piece), p.sizeFor(f.piece, f.bleed()))
}

// checkBleedKnown reports a bleed that had to be assumed, as on a square piece.
func (p *picture) checkBleedKnown(f FittedArtwork) error {
	const otherBy = 3 * Millimetre
	_, stated := evenMargin(p.stated, f.piece)
	if stated || p.mismatch(f.piece, f.bleed()+otherBy) > bleedTolerance {
		return nil
	}
	return fmt.Errorf("its proportions do not show how much of it is bleed, so that is taken to be %v; check a proof, or save the picture with its resolution", f.bleed())
}

func (p *picture) objects() pdf.Artwork { return p.image }

// preview returns the picture upright, at the size of a logo.
func (p *picture) preview() *image.CMYK { return p.reduced() }
