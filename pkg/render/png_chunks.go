package render

import (
	"bytes"
	"encoding/binary"
)

const pngStart = "\x89PNG\r\n\x1A\n"

// pngChunk returns the data of the first chunk of a kind that comes before the
// pixels. It returns nil if there is none, or the file is not a PNG.
func pngChunk(file []byte, kind string) []byte {
	const framing = 12 // a chunk's length, type and checksum
	for rest, isPNG := bytes.CutPrefix(file, []byte(pngStart)); isPNG && len(rest) >= framing; {
		size, found := int64(binary.BigEndian.Uint32(rest)), string(rest[4:8])
		if found == "IDAT" || size > int64(len(rest)-framing) {
			break
		}
		if found == kind {
			return rest[8 : 8+size]
		}
		rest = rest[framing+size:]
	}
	return nil
}
