package pdf

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Deflated is data in the zlib format, as every stream is stored.
type Deflated []byte

// A deflater compresses stream after stream. Building one costs more than
// deflating a hundred pages, so they are pooled.
type deflater struct {
	writer *zlib.Writer
	out    bytes.Buffer
}

// maxPooledBytes keeps the pool from holding a buffer that only a rare stream needed.
const maxPooledBytes = 1 << 20

var deflaters = sync.Pool{New: func() any {
	d := new(deflater)
	d.writer, _ = zlib.NewWriterLevel(&d.out, zlib.BestSpeed) // only a wrong level fails
	return d
}}

// maxStoredBytes is the size up to which compressing saves less than it costs, in the
// writer and in every reader.
const maxStoredBytes = 160

// Deflate compresses data into a new slice.
func Deflate(data []byte) Deflated {
	if size := byte(len(data)); len(data) <= maxStoredBytes {
		lastStoredBlock := []byte{0x78, 0x01, 1, size, 0, ^size, 0xFF}
		return binary.BigEndian.AppendUint32(append(lastStoredBlock, data...), adler32.Checksum(data))
	}
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.out.Reset()
	d.writer.Reset(&d.out)
	_, _ = d.writer.Write(data) // writes to a buffer cannot fail
	_ = d.writer.Close()
	deflated := bytes.Clone(d.out.Bytes())
	if d.out.Cap() > maxPooledBytes {
		d.out = bytes.Buffer{}
	}
	return deflated
}

// DeflateWell is [Deflate] for data that is compressed once and stored in many files.
func DeflateWell(data []byte) Deflated {
	var out bytes.Buffer
	writer := newThoroughWriter(&out)
	_, _ = writer.Write(data) // writes to a buffer cannot fail
	_ = writer.Close()
	return out.Bytes()
}

func newThoroughWriter(out *bytes.Buffer) *zlib.Writer {
	const level = 7
	writer, _ := zlib.NewWriterLevel(out, level) // only a wrong level fails
	return writer
}
