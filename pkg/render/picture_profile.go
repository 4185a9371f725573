package render

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"

	"github.com/tirada/tirada/pkg/render/internal/icc"
)

// maxProfileBytes bounds what a PNG's profile may inflate to. The largest in
// common use, for presses, are under 4 MiB.
const maxProfileBytes = 8 << 20

// A colourProfile is a picture's ICC profile. It is zero if the picture has none.
type colourProfile struct {
	data   []byte
	parsed *icc.Profile // nil if err is set
	err    error
}

func embeddedProfile(file []byte) (c colourProfile) {
	read := jpegProfile
	if isPNG(file) {
		read = pngProfile
	}
	if c.data, c.err = read(file); c.data != nil && c.err == nil {
		c.parsed, c.err = icc.Parse(c.data)
	}
	return c
}

// check reports a profile that printing would have to apply, and does not.
func (c colourProfile) check(press knownCondition) error {
	const cure = "convert the picture to sRGB in an image editor"
	switch p := c.parsed; {
	case c.err != nil:
		return fmt.Errorf("its ICC profile cannot be read (%w), so its colours may print wrongly; %s", c.err, cure)
	case p == nil || p.LikeSRGB || p.CMYK && press.hasProfile(p.Name):
		return nil
	case p.CMYK:
		return fmt.Errorf("it has the CMYK ICC profile %q, and its inks are not converted for %s, so its colours may shift; convert it to %s or to sRGB in an image editor",
			p.Name, press.name(), press.profile)
	default:
		return fmt.Errorf("it has the ICC profile %q and is printed as if it were sRGB, so its colours and greys will shift; %s", p.Name, cure)
	}
}

func pngProfile(file []byte) ([]byte, error) {
	chunk := pngChunk(file, "iCCP")
	if chunk == nil {
		return nil, nil
	}
	// A name ends in one zero, and the method of compression is another.
	_, deflated, _ := bytes.Cut(chunk, []byte{0, 0})
	return inflateProfile(deflated)
}

func inflateProfile(deflated []byte) ([]byte, error) {
	reader, err := zlib.NewReader(bytes.NewReader(deflated))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(reader, maxProfileBytes))
}

var errProfileParts = errors.New("a part of it is missing or repeated")

// jpegProfile joins the parts of a profile, which may come in any order. Each
// starts with its number, from 1, and the count of parts.
func jpegProfile(file []byte) ([]byte, error) {
	const app2 = 0xE2
	var parts [][]byte
	missing := 0
	for segment := range jpegSegments(file, app2, "ICC_PROFILE\x00") {
		if len(segment) < 2 {
			return nil, errProfileParts
		}
		index, count := int(segment[0])-1, int(segment[1])
		if parts == nil {
			parts, missing = make([][]byte, count), count
		}
		if index < 0 || index >= len(parts) || parts[index] != nil {
			return nil, errProfileParts
		}
		parts[index] = segment[2:]
		missing--
	}
	switch {
	case parts == nil:
		return nil, nil
	case missing > 0:
		return nil, errProfileParts
	}
	return bytes.Join(parts, nil), nil
}

// rgbData returns the profile if it is sound and for RGB, and otherwise nil.
func (c colourProfile) rgbData() []byte {
	const spaceAt = 16 // in the header, which parsing has found whole
	if c.parsed == nil || !bytes.HasPrefix(c.data[spaceAt:], []byte("RGB ")) {
		return nil
	}
	return c.data
}
