package render

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"

	"github.com/tirada/tirada/pkg/render/internal/icc"
)

const pngStart = "\x89PNG\r\n\x1A\n"

// maxProfileBytes bounds what a PNG's profile may inflate to. The largest in
// common use, for presses, are under 4 MiB.
const maxProfileBytes = 8 << 20

// embeddedProfile returns a picture's ICC profile, or nil if it has none.
func embeddedProfile(file []byte) (*icc.Profile, error) {
	read := jpegProfile
	if bytes.HasPrefix(file, []byte(pngStart)) {
		read = pngProfile
	}
	data, err := read(file)
	if data == nil || err != nil {
		return nil, err
	}
	return icc.Parse(data)
}

func pngProfile(file []byte) ([]byte, error) {
	const framing = 12 // a chunk's length, type and checksum
	for rest := file[len(pngStart):]; len(rest) >= framing; {
		size, kind := int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if kind == "IDAT" || size > int64(len(rest)-framing) {
			break
		}
		if kind == "iCCP" {
			// A name ends in one zero, and the method of compression is another.
			_, deflated, _ := bytes.Cut(rest[8:8+size], []byte{0, 0})
			return inflateProfile(deflated)
		}
		rest = rest[framing+size:]
	}
	return nil, nil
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
