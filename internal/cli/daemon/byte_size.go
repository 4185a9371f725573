package daemon

import (
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
)

// A byteSize is a flag's number of bytes, written as in 512MiB or 2GB.
type byteSize int64

func (s *byteSize) UnmarshalText(text []byte) error {
	size, err := humanize.ParseBytes(string(text))
	if err != nil || size > math.MaxInt64 {
		return fmt.Errorf("%q is not a size; write it as in 512MiB or 2GiB", text)
	}
	*s = byteSize(size)
	return nil
}
