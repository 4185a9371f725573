package pdfimport

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zlib"
	"github.com/pdfcpu/pdfcpu/pkg/filter"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// Limits on what a file inflates to.
const (
	maxContentBytes = 64 << 20 // the page's drawing, with all its forms and patterns
	maxStreamBytes  = 1 << 30  // pictures, fonts and all else
)

// checkStream finds damage in a stream's outermost encoding, where that has a
// checksum or a signature. pdfcpu passes over such damage.
func (f *file) checkStream(s types.StreamDict) {
	if s.Dict["F"] != nil {
		f.fail(errors.New("the PDF refers to another file for part of the design; export it with everything embedded"))
	}
	if f.err != nil || len(s.FilterPipeline) == 0 || len(s.Raw) == 0 {
		return
	}
	switch s.FilterPipeline[0].Name {
	case filter.Flate:
		reader, err := zlib.NewReader(bytes.NewReader(s.Raw))
		if err == nil {
			// A page may list one stream many times, so even an empty one counts for its work.
			const leastWork = 4 << 10
			var size int64
			size, err = io.Copy(io.Discard, io.LimitReader(reader, maxStreamBytes-f.streamBytes+1))
			f.streamBytes += max(size, int64(len(s.Raw)), leastWork)
		}
		if err != nil {
			f.fail(damaged("a stream cannot be inflated: %v", err))
		} else if f.streamBytes > maxStreamBytes {
			f.fail(tooComplex(fmt.Sprintf("inflates to more than %d GiB", maxStreamBytes>>30)))
		}
	case filter.DCT:
		if !bytes.HasPrefix(s.Raw, []byte("\xFF\xD8")) || !bytes.Contains(s.Raw, []byte("\xFF\xD9")) {
			f.fail(damaged("a JPEG picture is not whole"))
		}
	}
}

// decode returns the data of a content stream, which the caller may change.
func (f *file) decode(o types.Object) []byte {
	s, ok := f.resolve(o).(types.StreamDict)
	if !ok {
		f.fail(damaged("a drawing is not a stream"))
	}
	if f.checkStream(s); f.err != nil || len(s.Raw) == 0 {
		return nil
	}
	switch err := s.DecodeWithLimit(maxContentBytes - f.contentBytes + 1); {
	case errors.Is(err, filter.ErrDecodeLimitExceeded) || f.contentBytes+int64(len(s.Content)) > maxContentBytes:
		f.fail(tooComplex(fmt.Sprintf("has more than %d MiB of drawing", maxContentBytes>>20)))
		return nil
	case err != nil:
		f.fail(damaged("%v", err))
		return nil
	}
	f.contentBytes += int64(len(s.Content))
	return bytes.Clone(s.Content)
}
