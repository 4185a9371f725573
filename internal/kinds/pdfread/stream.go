package pdfread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// Limits on what a file inflates to. Tirada's largest page, with the curves of
// 50,000 levels, has about 70 MiB.
const (
	maxContentBytes = 96 << 20 // a page, or all the forms together
	maxFontBytes    = 32 << 20
	maxUnreadBytes  = 1 << 30 // all that [Document.CheckRest] inflates and discards
)

var errTooLarge = errors.New("a stream is larger than any that Tirada writes")

// stream appends to b the data of the stream that ref refers to, up to a limit.
func (d *Document) stream(b []byte, ref object, limit int) ([]byte, error) {
	number, ok := ref.reference()
	if !ok {
		return nil, errors.New("a stream is missing")
	}
	dictionary, data, err := d.load(number)
	if err != nil {
		return nil, err
	}
	var filter object
	for key, value := range dictionary.entries() {
		switch string(key) {
		case "/Filter":
			filter = value
		case "/Length", "/Length1", "/Type", "/Subtype", "/BBox", "/Resources":
		default:
			return nil, fmt.Errorf("object %d: %w", number, unknownKey(key))
		}
	}
	switch {
	case data == nil:
		return nil, fmt.Errorf("object %d is not a stream", number)
	case filter.is("/FlateDecode"):
		return inflate(b, data, limit)
	case filter != nil:
		return nil, fmt.Errorf("object %d has the filter %.30q, which Tirada does not write", number, filter)
	case len(data) > limit:
		return nil, errTooLarge
	}
	return append(b, data...), nil
}

// An inflater is pooled, since building one costs more than inflating a page.
type inflater struct {
	source bytes.Reader
	zlib   io.ReadCloser
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

// inflateTo fails if the data is longer than limit or does not match its checksum.
func inflateTo(w io.Writer, deflated []byte, limit int64) (size int64, err error) {
	f := inflaters.Get().(*inflater)
	defer inflaters.Put(f)
	f.source.Reset(deflated)
	defer f.source.Reset(nil)
	if f.zlib == nil {
		f.zlib, err = zlib.NewReader(&f.source)
	} else {
		err = f.zlib.(zlib.Resetter).Reset(&f.source, nil)
	}
	if err == nil {
		size, err = io.Copy(w, io.LimitReader(f.zlib, limit+1))
	}
	switch {
	case err != nil:
		f.zlib = nil
		return 0, fmt.Errorf("a stream is damaged: %w", err)
	case size > limit:
		return 0, errTooLarge
	}
	return size, nil
}

func inflate(b, deflated []byte, limit int) ([]byte, error) {
	buffer := bytes.NewBuffer(b)
	_, err := inflateTo(buffer, deflated, int64(limit))
	return buffer.Bytes(), err
}

func inflatedSize(deflated []byte, limit int64) (int64, error) {
	return inflateTo(io.Discard, deflated, limit)
}
