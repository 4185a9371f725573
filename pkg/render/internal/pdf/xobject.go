package pdf

import (
	"fmt"
	"image/color"
)

// An XObject is a [Form], an [Image] or an [Artwork]. A file stores it once,
// however often it is drawn.
type XObject interface {
	write(w *Writer, ref Ref, r *refs)
}

// A Form is a content stream that pages and other forms can draw.
type Form struct {
	Content Deflated
	// ClipAt is the distance from the origin, in points, at which it is clipped.
	ClipAt int64
	// XObjects lists those that it draws, as indexes into [File.XObjects].
	XObjects []int
	// NoResources says that it needs neither fonts nor XObjects.
	NoResources bool
}

func (f Form) write(w *Writer, ref Ref, r *refs) {
	resources := "<<>>"
	if !f.NoResources {
		resources = r.resourceDictionary(f.XObjects)
	}
	w.Stream(ref, fmt.Sprintf("/Type/XObject/Subtype/Form/BBox[-%[1]d -%[1]d %[1]d %[1]d]/Resources%[2]s", f.ClipAt, resources), f.Content)
}

// An Image is rows of pixels, with a byte for each component of a pixel.
type Image struct {
	Width, Height int
	ColourSpace   ColourSpace
	Samples       Deflated
}

func (m Image) write(w *Writer, ref Ref, _ *refs) {
	w.Stream(ref, fmt.Sprintf("/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace%s",
		m.Width, m.Height, m.ColourSpace), m.Samples)
}

// A ColourSpace says what an image's samples mean, in PDF syntax.
type ColourSpace string

// DeviceCMYK has a component for each process ink.
const DeviceCMYK ColourSpace = "/DeviceCMYK"

// BlackTints returns a colour space whose one component is the amount of black
// ink. DeviceGray would be shorter, but some workflows turn it into four inks.
func BlackTints() ColourSpace {
	tints := make([]color.CMYK, 256)
	for i := range tints {
		tints[i].K = byte(i)
	}
	return Palette(tints)
}

// Palette returns a colour space whose one component is an index into at most
// 256 colours.
func Palette(colours []color.CMYK) ColourSpace {
	var table []byte
	for _, c := range colours {
		table = append(table, c.C, c.M, c.Y, c.K)
	}
	return ColourSpace(fmt.Sprintf("[/Indexed/DeviceCMYK %d<%X>]", len(colours)-1, table))
}
