package render

import (
	"crypto/sha256"
	"fmt"
	"image"
	"sync"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// MaxLogoBytes is the size of the largest file that [ParseLogo] accepts.
const MaxLogoBytes = 20 << 20

var logoLimits = pictureLimits{megapixels: 25, cure: fmt.Sprintf("save a copy about %d pixels wide", maxLogoSide)}

// A Logo is a picture converted for press.
type Logo struct {
	width, height int
	// image is built when first drawn, and shared by all documents.
	image     func() pdf.Image
	blackOnly *Logo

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
	if len(file) > MaxLogoBytes {
		return nil, fmt.Errorf("the picture is larger than %d MiB; save a smaller copy", MaxLogoBytes>>20)
	}
	shared, err := parsedLogos.get(sha256.Sum256(file), func() (*Logo, error) { return decodeLogo(file) })
	if err != nil {
		return nil, err
	}
	// A document tells logos apart by address, and its bytes must not depend on the cache.
	logo, black := *shared, *shared.blackOnly
	logo.blackOnly, black.blackOnly = &black, &black
	return &logo, nil
}

var parsedLogos parseCache[*Logo]

func decodeLogo(file []byte) (*Logo, error) {
	picture, err := decodePicture(file, logoLimits)
	if err != nil {
		return nil, err
	}
	inks, opaque := toCMYK(picture)
	inks = applyOrientation(inks, jpegOrientation(file))
	profile := embeddedProfile(file)
	width, height := inks.Rect.Dx(), inks.Rect.Dy()
	logoOf := func(convert func(*image.CMYK) (space pdf.ColourSpace, samples []byte)) *Logo {
		l := &Logo{width: width, height: height, inks: inks, opaque: opaque, profile: profile}
		l.image = sync.OnceValue(func() pdf.Image {
			space, samples := convert(inks)
			return pdf.Image{Width: width, Height: height, ColourSpace: space, Samples: pdf.Deflate(samples)}
		})
		return l
	}
	logo, black := logoOf(cmykSamples), logoOf(blackSamples)
	logo.blackOnly, black.blackOnly = black, black
	return logo, nil
}

// BlackOnly returns the logo in tints of black, for printing with one plate.
func (l *Logo) BlackOnly() *Logo { return l.blackOnly }

func (l *Logo) isBlackOnly() bool { return l.blackOnly == l }

// Fit returns the largest rectangle of the logo's proportions, centred in box.
func (l *Logo) Fit(box Rect) Rect {
	w := min(box.W, box.H*Length(l.width)/Length(l.height))
	h := min(box.H, box.W*Length(l.height)/Length(l.width))
	return Rect{box.X + (box.W-w)/2, box.Y + (box.H-h)/2, w, h}
}
