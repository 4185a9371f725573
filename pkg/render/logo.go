package render

import (
	"crypto/sha256"
	"fmt"
	"image"
	"sync"
	"sync/atomic"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// MaxLogoBytes is the size of the largest file that [ParseLogo] accepts.
const MaxLogoBytes = 20 << 20

var logoLimits = pictureLimits{megapixels: 25, cure: fmt.Sprintf("save a copy about %d pixels wide", maxLogoSide)}

// A Logo is a picture converted for press.
type Logo struct {
	*logoSource
	blackOnly *Logo
}

// A logoSource is what the logos of one file share.
type logoSource struct {
	// width and height are in pixels, once it is reduced and upright.
	width, height int
	// pixels decodes the file on its first call, and then lets go of it.
	pixels func() (*logoPixels, error)
	memory atomic.Pointer[Memory]
}

type logoPixels struct {
	// Each image is built when first drawn, and shared by all documents.
	inColour, inBlack func() pdf.Image

	// These are for [Logo.Warnings]. The inks are those of the logo in colour.
	inks *image.CMYK
	// opaque is not turned upright: only a JPEG is turned, and it is all opaque.
	opaque  []bool
	profile colourProfile
}

// ParseLogo reads a PNG or JPEG file of up to 25 megapixels. It turns the
// picture upright, flattens transparency onto white, reduces it to at most
// 1,200 pixels a side, and converts it to CMYK by formula, with greys in black
// ink alone and at most 240% of ink. A CMYK JPEG keeps its inks.
func ParseLogo(file []byte) (*Logo, error) {
	return newLogo(parsedLogos.get(sha256.Sum256(file), func() (*logoSource, error) {
		source, err := openLogo(file)
		if err == nil {
			_, err = source.pixels()
		}
		return source, err
	}))
}

// OpenLogo is [ParseLogo] for a logo that may never be drawn. It reads only the
// header, so damage to the pixels fails the first document that draws it. The
// caller must not change file afterwards.
func OpenLogo(file []byte) (*Logo, error) {
	return newLogo(parsedLogos.peek(sha256.Sum256(file), func() (*logoSource, error) { return openLogo(file) }))
}

var parsedLogos parseCache[*logoSource]

// newLogo never returns a logo twice: a document tells logos apart by address, and
// its bytes must not depend on the cache.
func newLogo(source *logoSource, err error) (*Logo, error) {
	if err != nil {
		return nil, err
	}
	black := &Logo{logoSource: source}
	black.blackOnly = black
	return &Logo{source, black}, nil
}

func openLogo(data []byte) (*logoSource, error) {
	if len(data) > MaxLogoBytes {
		return nil, fmt.Errorf("the picture is larger than %d MiB; save a smaller copy", MaxLogoBytes>>20)
	}
	file, err := openPicture(data, logoLimits)
	if err != nil {
		return nil, err
	}
	size, _ := reducedSize(image.Pt(file.Width, file.Height))
	s := &logoSource{width: size.X, height: size.Y}
	if _, _, transpose := jpegOrientation(data).steps(); transpose {
		s.width, s.height = s.height, s.width
	}
	inks := 4 * size.X * size.Y
	// Besides its inks, it comes to hold a flag for each pixel and a deflated image.
	decoded := Memory{Held: inks + inks/4 + inks/2, InPDF: inks}
	s.memory.Store(&Memory{Held: len(data), Decoding: file.decodingBytes() + decoded.Held, InPDF: inks})
	s.pixels = sync.OnceValues(func() (*logoPixels, error) {
		defer s.memory.Store(&decoded)
		return decodeLogo(file)
	})
	return s, nil
}

func decodeLogo(file pictureFile) (*logoPixels, error) {
	picture, err := file.decode()
	if err != nil {
		return nil, err
	}
	inks, opaque := toCMYK(picture)
	inks = applyOrientation(inks, jpegOrientation(file.data))
	imageOf := func(convert func(*image.CMYK) (space pdf.ColourSpace, samples []byte)) func() pdf.Image {
		return sync.OnceValue(func() pdf.Image {
			space, samples := convert(inks)
			return pdf.Image{Width: inks.Rect.Dx(), Height: inks.Rect.Dy(), ColourSpace: space, Samples: pdf.Deflate(samples)}
		})
	}
	return &logoPixels{imageOf(cmykSamples), imageOf(blackSamples), inks, opaque, embeddedProfile(file.data)}, nil
}

// Memory returns what the logo takes.
func (l *Logo) Memory() Memory { return *l.memory.Load() }

// BlackOnly returns the logo in tints of black, for printing with one plate.
func (l *Logo) BlackOnly() *Logo { return l.blackOnly }

func (l *Logo) isBlackOnly() bool { return l.blackOnly == l }

// Fit returns the largest rectangle of the logo's proportions, centred in box.
func (l *Logo) Fit(box Rect) Rect {
	w := min(box.W, box.H*Length(l.width)/Length(l.height))
	h := min(box.H, box.W*Length(l.height)/Length(l.width))
	return Rect{box.X + (box.W-w)/2, box.Y + (box.H-h)/2, w, h}
}
