package render

import (
	"encoding/binary"
	"image"

	"github.com/tirada/tirada/pkg/render/internal/pdf"
)

// An orientation is the Exif code, from 1 to 8, for how a picture is stored.
type orientation uint16

const storedUpright orientation = 1

// jpegOrientation finds the orientation in a JPEG's Exif segment. Like viewers,
// it takes any other file, or one with damaged Exif data, to be upright.
func jpegOrientation(file []byte) orientation {
	const app1 = 0xE1
	for tiff := range jpegSegments(file, app1, "Exif\x00\x00") {
		return tiffOrientation(tiff)
	}
	return storedUpright
}

func tiffOrientation(tiff []byte) orientation {
	const orientationTag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return storedUpright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return storedUpright
	}
	count, entries := order.Uint16(tiff[directory:]), tiff[directory+2:]
	for ; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if o := orientation(order.Uint16(entries[8:])); order.Uint16(entries) == orientationTag && 1 <= o && o <= 8 {
			return o
		}
	}
	return storedUpright
}

// steps returns what turns a picture upright, in order.
func (o orientation) steps() (mirrorX, mirrorY, transpose bool) {
	return o == 2 || o == 3 || o == 7 || o == 8, o == 3 || o == 4 || o == 6 || o == 7, o >= 5
}

// matrix turns an image upright within the unit square, where y runs up.
func (o orientation) matrix() pdf.Matrix {
	mirrorX, mirrorY, transpose := o.steps()
	m := pdf.Matrix{1, 0, 0, 1, 0, 0}
	if mirrorX {
		m[0], m[4] = -1, 1
	}
	if mirrorY {
		m[3], m[5] = -1, 1
	}
	if transpose {
		m = pdf.Matrix{0, -m[0], -m[3], 0, 1 - m[5], 1 - m[4]}
	}
	return m
}

// applyOrientation returns a picture as it is meant to be seen.
func applyOrientation(stored *image.CMYK, o orientation) *image.CMYK {
	if o == storedUpright {
		return stored
	}
	mirrorX, mirrorY, transpose := o.steps()
	width, height := stored.Rect.Dx(), stored.Rect.Dy()
	out := image.NewCMYK(stored.Rect)
	if transpose {
		out = image.NewCMYK(image.Rect(0, 0, height, width))
	}
	for y := range height {
		for x := range width {
			toX, toY := x, y
			if mirrorX {
				toX = width - 1 - x
			}
			if mirrorY {
				toY = height - 1 - y
			}
			if transpose {
				toX, toY = toY, toX
			}
			out.SetCMYK(toX, toY, stored.CMYKAt(x, y))
		}
	}
	return out
}
