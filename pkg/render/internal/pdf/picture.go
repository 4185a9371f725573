package pdf

import (
	"bytes"
	"fmt"
	"image"
)

func imageEntries(size image.Point, rest string) []byte {
	return fmt.Appendf(nil, "/Type/XObject/Subtype/Image/Width %d/Height %d/BitsPerComponent 8%s", size.X, size.Y, rest)
}

func jpegImage(file []byte, size image.Point, colour string) Object {
	return Object{Text: imageEntries(size, "/Filter/DCTDecode/ColorSpace"+colour), Stream: file}
}

// CMYKJPEG returns the objects of a JPEG with Adobe's marker, whose inks are
// stored inverted.
func CMYKJPEG(file []byte, size image.Point) []Object {
	return []Object{jpegImage(file, size, "/DeviceCMYK/Decode[1 0 1 0 1 0 1 0]")}
}

// GreyJPEG returns the objects of a JPEG with one channel, in black ink alone.
func GreyJPEG(file []byte, size image.Point) []Object {
	return []Object{jpegImage(file, size,
		"[/Separation/Black/DeviceCMYK<</FunctionType 2/Domain[0 1]/C0[0 0 0 0]/C1[0 0 0 1]/N 1>>]/Decode[1 0]")}
}

// RGBJPEG returns the objects of a JPEG in colour, with its ICC profile unless
// that is nil, and the version of PDF that they need.
func RGBJPEG(file []byte, size image.Point, profile []byte) ([]Object, Version) {
	if profile == nil {
		return []Object{jpegImage(file, size, "/DeviceRGB")}, VersionX1a
	}
	picture := jpegImage(file, size, "[/ICCBased ]")
	picture.Links = []Link{{At: len(picture.Text) - len("]"), Object: 1}}
	const knowsICC4 Version = 7
	return []Object{picture, {Text: []byte("/N 3/Filter/FlateDecode"), Stream: Deflate(profile)}}, knowsICC4
}

// LosslessImage returns an image whose samples fill writes, a row at a time.
func LosslessImage(size image.Point, space ColourSpace, components int, fill func(y int, row []byte)) Object {
	var deflated bytes.Buffer
	writer := newThoroughWriter(&deflated)
	width := size.X * components
	row, above, predicted := make([]byte, width), make([]byte, width), make([]byte, 1+width)
	for y := range size.Y {
		fill(y, row)
		predictRow(predicted, row, above, components)
		_, _ = writer.Write(predicted) // writes to a buffer cannot fail
		row, above = above, row
	}
	_ = writer.Close()
	return Object{
		Text: imageEntries(size, fmt.Sprintf("/ColorSpace%s/Filter/FlateDecode/DecodeParms<</Predictor 15/Colors %d/Columns %d>>",
			space, components, size.X)),
		Stream: bytes.Clone(deflated.Bytes()), // without the buffer's spare room
	}
}

// predictRow applies PNG's Paeth filter: it stores each sample as its difference
// from the likeliest of three neighbours, which deflates far better.
func predictRow(out, row, above []byte, components int) {
	const paeth = 4
	out[0], out = paeth, out[1:]
	for i := range components {
		out[i] = row[i] - above[i]
	}
	for i := components; i < len(row); i++ {
		left, up, corner := int(row[i-components]), int(above[i]), int(above[i-components])
		distance := func(n int) int { return max(left+up-corner-n, n-left-up+corner) }
		nearest := left
		if distance(up) < distance(nearest) {
			nearest = up
		}
		if distance(corner) < distance(nearest) {
			nearest = corner
		}
		out[i] = row[i] - byte(nearest)
	}
}
