package render

import (
	"bytes"
	"encoding/binary"
	"iter"
)

const jpegStart = "\xFF\xD8"

// jpegSegments yields the data of the segments that have a marker and start with
// a signature, less the signature. It stops at the pixels or at any damage, and
// yields nothing for a file that is not a JPEG.
func jpegSegments(file []byte, marker byte, signature string) iter.Seq[[]byte] {
	const startOfScan = 0xDA
	return func(yield func([]byte) bool) {
		rest, isJPEG := bytes.CutPrefix(file, []byte(jpegStart))
		for isJPEG && len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan {
			end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if end < 4 || end > len(rest) {
				return
			}
			if data, ok := bytes.CutPrefix(rest[4:end], []byte(signature)); ok && rest[1] == marker && !yield(data) {
				return
			}
			rest = rest[end:]
		}
	}
}
