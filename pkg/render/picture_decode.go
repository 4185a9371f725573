package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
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

func decodePicture(file []byte, limits pictureLimits) (picture image.Image, err error) {
	decodeConfig, decode := png.DecodeConfig, png.Decode
	switch {
	case isPNG(file):
	case isJPEG(file):
		decodeConfig, decode = jpeg.DecodeConfig, jpeg.Decode
	default:
		return nil, errors.New("the file is not a PNG or JPEG picture; save it as one")
	}
	config, err := decodeConfig(bytes.NewReader(file))
	if err == nil {
		pixels := int64(config.Width) * int64(config.Height)
		if pixels == 0 || pixels > limits.megapixels*1_000_000 || max(config.Width, config.Height) > maxSourceSide {
			return nil, fmt.Errorf("the picture has %d × %d pixels and the limit is %d megapixels, and %d a side; %s",
				config.Width, config.Height, limits.megapixels, maxSourceSide, limits.cure)
		}
		picture, err = decode(bytes.NewReader(file))
	}
	if err != nil {
		return nil, fmt.Errorf("the picture cannot be read (%w); save it again as PNG or JPEG", err)
	}
	return picture, nil
}
