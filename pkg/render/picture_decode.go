package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
)

// maxSourceSide bounds the rows that decoding holds beside the picture.
const maxSourceSide = 30_000

// pictureLimits are how large a picture may be, and what to do with a larger one.
type pictureLimits struct {
	megapixels int64
	cure       string
}

func isPNG(file []byte) bool  { return bytes.HasPrefix(file, []byte("\x89PNG")) }
func isJPEG(file []byte) bool { return bytes.HasPrefix(file, []byte(jpegStart)) }

// A pictureFile is a PNG or a JPEG whose header has been read and is within limits.
type pictureFile struct {
	image.Config
	data []byte
}

func openPicture(file []byte, limits pictureLimits) (pictureFile, error) {
	decodeConfig := png.DecodeConfig
	switch {
	case isPNG(file):
	case isJPEG(file):
		decodeConfig = jpeg.DecodeConfig
	default:
		return pictureFile{}, errors.New("the file is not a PNG or JPEG picture; save it as one")
	}
	config, err := decodeConfig(bytes.NewReader(file))
	if err != nil {
		return pictureFile{}, unreadablePicture(err)
	}
	pixels := int64(config.Width) * int64(config.Height)
	if pixels == 0 || pixels > limits.megapixels*1_000_000 || max(config.Width, config.Height) > maxSourceSide {
		return pictureFile{}, fmt.Errorf("the picture has %d × %d pixels and the limit is %d megapixels, and %d a side; %s",
			config.Width, config.Height, limits.megapixels, maxSourceSide, limits.cure)
	}
	return pictureFile{config, file}, nil
}

func (f pictureFile) decode() (image.Image, error) {
	decode := jpeg.Decode
	if isPNG(f.data) {
		decode = png.Decode
	}
	picture, err := decode(bytes.NewReader(f.data))
	if err != nil {
		return nil, unreadablePicture(err)
	}
	return picture, nil
}

func unreadablePicture(cause error) error {
	return fmt.Errorf("the picture cannot be read (%w); save it again as PNG or JPEG", cause)
}

// The places of two fields in a PNG's header.
const pngDepthAt, pngInterlaceAt = 24, 28

func isDeepPNG(file []byte) bool {
	return isPNG(file) && len(file) > pngDepthAt && file[pngDepthAt] == 16
}

// decodingBytes returns at most how much [pictureFile.decode] allocates.
func (f pictureFile) decodingBytes() int {
	perPixel := 4
	if isPNG(f.data) {
		if isDeepPNG(f.data) {
			perPixel *= 2
		}
		if f.data[pngInterlaceAt] != 0 { // each pass is a picture of its own
			perPixel *= 2
		}
		return perPixel * f.Width * f.Height
	}
	planes := 3
	if f.ColorModel == color.CMYKModel {
		planes = 4
	}
	perPixel += planes
	const progressiveFrame = 0xC2
	for range jpegSegments(f.data, progressiveFrame, "") {
		perPixel += 4 * planes // a coefficient for every sample
	}
	return perPixel * f.Width * f.Height
}
