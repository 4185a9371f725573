// Package frame packs a JSON header and binary parts into one checksummed
// record. Messages and registry entries are frames, so the layout is part of the
// stored format:
//
//	header    one line of JSON, ended by "\n"
//	parts     each a length (unsigned varint) and that many bytes
//	checksum  CRC-32C of all the above, 4 bytes, big-endian
package frame

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
)

// mostPartsGuessed bounds the memory that a wrong guess at the number of parts wastes.
const mostPartsGuessed = 1 << 13

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Encode returns the frame of a header and its parts.
func Encode[H any](header H, parts [][]byte) ([]byte, error) {
	line, err := json.Marshal(header)
	if err != nil {
		return nil, fmt.Errorf("encode frame: %w", err)
	}
	size := len(line) + 1 + crc32.Size
	for _, part := range parts {
		size += binary.MaxVarintLen32 + len(part)
	}
	data := append(append(make([]byte, 0, size), line...), '\n')
	for _, part := range parts {
		data = append(binary.AppendUvarint(data, uint64(len(part))), part...)
	}
	return binary.BigEndian.AppendUint32(data, crc32.Checksum(data, castagnoli)), nil
}

// Decode reverses [Encode]. The parts share memory with data.
func Decode[H any](data []byte) (header H, parts [][]byte, err error) {
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != crc32.Checksum(data[:end], castagnoli) {
		return header, nil, errors.New("the checksum does not match")
	}
	line, rest, _ := bytes.Cut(data[:end], []byte{'\n'})
	if err := json.Unmarshal(line, &header); err != nil {
		return header, nil, fmt.Errorf("bad header: %w", err)
	}
	if first, _ := binary.Uvarint(rest); 0 < first && first < uint64(len(rest)) {
		// Many parts are usually items of one size.
		parts = make([][]byte, 0, min(len(rest)/int(first+1), mostPartsGuessed))
	}
	for len(rest) > 0 {
		size, used := binary.Uvarint(rest)
		if used <= 0 || size > uint64(len(rest)-used) {
			return header, nil, fmt.Errorf("part %d runs past the end", len(parts)+1)
		}
		rest = rest[used:]
		parts = append(parts, rest[:size:size])
		rest = rest[size:]
	}
	return header, parts, nil
}

// Recast converts between a list of parts and a list of a named byte type, such
// as items, without copying the bytes.
func Recast[To, From ~[]byte](from []From) []To {
	to := make([]To, len(from))
	for i, part := range from {
		to[i] = To(part)
	}
	return to
}
