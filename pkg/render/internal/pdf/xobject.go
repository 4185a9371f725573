package pdf

import "fmt"

// An XObject is a [Form] or an [Image]. A file stores it once, however often it
// is drawn.
type XObject interface {
	// stream returns the entries of the object's dictionary, and its data.
	stream(r *refs) (entries string, data Deflated)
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

func (f Form) stream(r *refs) (entries string, data Deflated) {
	resources := "<<>>"
	if !f.NoResources {
		resources = r.resourceDictionary(f.XObjects)
	}
	return fmt.Sprintf("/Subtype/Form/BBox[-%[1]d -%[1]d %[1]d %[1]d]/Resources%[2]s", f.ClipAt, resources), f.Content
}

// An Image is rows of pixels, with a byte for each component of a pixel.
type Image struct {
	Width, Height int
	ColourSpace   ColourSpace
	Samples       Deflated
}

func (m Image) stream(*refs) (entries string, data Deflated) {
	return fmt.Sprintf("/Subtype/Image/Width %d/Height %d/BitsPerComponent 8/ColorSpace%s",
		m.Width, m.Height, m.ColourSpace), m.Samples
}

// A ColourSpace says what an image's samples mean, in PDF syntax.
type ColourSpace string

// DeviceCMYK has a component for each process ink.
const DeviceCMYK ColourSpace = "/DeviceCMYK"

// BlackTints returns a colour space whose one component is the amount of black
// ink. DeviceGray would be shorter, but some workflows turn it into four inks.
func BlackTints() ColourSpace {
	palette := make([]byte, 4*256)
	for i := range 256 {
		palette[4*i+3] = byte(i)
	}
	return ColourSpace(fmt.Sprintf("[/Indexed/DeviceCMYK 255<%X>]", palette))
}
