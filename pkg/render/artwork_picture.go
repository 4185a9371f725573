package render

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"sync"
	"sync/atomic"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// pressPPI is the resolution that printers ask for.
const pressPPI = 300

// Either limit is 200 MB of pixels.
var (
	artworkLimits     = pictureLimits{megapixels: 50, cure: fmt.Sprintf("export it at %d ppi", pressPPI)}
	deepArtworkLimits = pictureLimits{megapixels: 25, cure: fmt.Sprintf("export it with 8 bits to a sample and not 16, or at %d ppi", pressPPI)}
)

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
	// image converts a PNG on its first call.
	image func() (pdf.Artwork, error)
	// preview returns the picture upright, at the size of a logo.
	preview func() (*image.CMYK, error)
	taken   atomic.Pointer[Memory]
	file    pictureFile
}

// parsePicture is [openPictureArtwork] that also reads every pixel.
func parsePicture(data []byte) (*picture, error) {
	p, err := openPictureArtwork(data)
	if err != nil {
		return nil, err
	}
	if isPNG(data) {
		_, err = p.image()
		return p, err
	}
	decoded, err := p.file.decode()
	if inks, ok := decoded.(*image.CMYK); ok {
		p.totalInk = peakTotalInk(inks)
	}
	return p, err
}

func openPictureArtwork(data []byte) (*picture, error) {
	limits := artworkLimits
	if isDeepPNG(data) {
		limits = deepArtworkLimits
	}
	file, err := openPicture(data, limits)
	if err != nil {
		return nil, err
	}
	p := &picture{width: Length(file.Width), height: Length(file.Height), profile: embeddedProfile(data), file: file}
	turn := jpegOrientation(data)
	if _, _, transpose := turn.steps(); transpose {
		p.width, p.height = p.height, p.width
	}
	if count, per := statedResolution(data); count > 0 {
		p.stated = Paper{p.width * per / count, p.height * per / count}
	}
	p.preview = sync.OnceValues(func() (*image.CMYK, error) {
		decoded, err := file.decode() // again, since keeping the pixels would hold up to 200 MB
		if err != nil {
			return nil, err
		}
		inks, _ := toCMYK(decoded)
		return applyOrientation(inks, turn), nil
	})
	placed := pdf.Artwork{Matrix: turn.matrix(), Width: 1, Height: 1}
	if isPNG(data) {
		p.embedAsPNG(placed)
	} else {
		p.embedAsJPEG(placed)
	}
	return p, nil
}

// embedAsPNG sets image, for artwork that has all but its objects.
func (p *picture) embedAsPNG(artwork pdf.Artwork) {
	held, inks := len(p.file.data)+len(p.profile.data), 4*p.file.Width*p.file.Height
	p.taken.Store(&Memory{Held: held, Decoding: p.file.decodingBytes() + inks, InPDF: inks})
	p.image = sync.OnceValues(func() (pdf.Artwork, error) {
		decoded, err := p.file.decode()
		if err != nil {
			return artwork, err
		}
		artwork.Objects = []pdf.Object{convertedImage(decoded)}
		p.taken.Store(&Memory{Held: held + artwork.Size(), InPDF: artwork.Size()})
		return artwork, nil
	})
}

// embedAsJPEG is [picture.embedAsPNG] for a file that is printed as it is.
func (p *picture) embedAsJPEG(artwork pdf.Artwork) {
	switch data, size := p.file.data, image.Pt(p.file.Width, p.file.Height); p.file.ColorModel {
	case color.CMYKModel:
		artwork.Objects = pdf.CMYKJPEG(data, size)
	case color.GrayModel:
		artwork.Objects = pdf.GreyJPEG(data, size)
	default:
		p.keptRGB = true
		artwork.Objects, artwork.Version = pdf.RGBJPEG(data, size, p.profile.rgbData())
	}
	p.taken.Store(&Memory{Held: artwork.Size() + len(p.profile.data), InPDF: artwork.Size()})
	p.image = func() (pdf.Artwork, error) { return artwork, nil }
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

func (p *picture) objects() (pdf.Artwork, error) { return p.image() }

func (p *picture) memory() Memory { return *p.taken.Load() }
