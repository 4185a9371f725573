package registry

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// Entries count their formats apart from [jobs.Format], so that a change to orders
// does not shut older collectors out of a registry. For the same reason, an entry is
// written in the lowest format that can hold it.
const (
	singleFormat = 1
	groupFormat  = 2

	entrySuffix = ".entry"
)

// An entry is one file of a log: the batches that were committed together. It is
// stored as a frame that has, for each batch, a part with its keys and then a part
// for each item.
type entry struct {
	admissions []admission
	// total counts the batches of the log up to here. It is 0 if that is the entry's
	// own number, or is not known.
	total int
}

type singleHeader struct {
	Format int `json:"format"`
	admission
	Total int `json:"total,omitempty"`
}

type groupHeader struct {
	Format  int         `json:"format"`
	Batches []admission `json:"batches"`
	Total   int         `json:"total"`
}

// An anyHeader reads either format.
type anyHeader struct {
	singleHeader
	Batches []admission `json:"batches"`
}

func entryOf(a admission) entry { return entry{admissions: []admission{a}} }

func (e entry) find(wanted heading) (admission, bool) {
	for _, a := range e.admissions {
		if a.heading() == wanted {
			return a, true
		}
	}
	return admission{}, false
}

func (e entry) encode() ([]byte, error) {
	var parts [][]byte
	for _, a := range e.admissions {
		parts = append(append(parts, a.keys), frame.Recast[[]byte](a.Batch.Items)...)
	}
	if len(e.admissions) == 1 {
		return frame.Encode(singleHeader{singleFormat, e.admissions[0], e.total}, parts)
	}
	return frame.Encode(groupHeader{groupFormat, e.admissions, e.total}, parts)
}

// decodeEntry reverses [entry.encode]. Its errors name the file by location, and
// say what cures damage.
func decodeEntry(location, cure string, data []byte) (entry, error) {
	header, parts, err := frame.Decode[anyHeader](data)
	if header.Format > groupFormat {
		return entry{}, fmt.Errorf("%s has format %d: %w", location, header.Format, orders.ErrNewer)
	}
	e := entry{header.Batches, header.Total}
	if header.Format < groupFormat {
		e.admissions = []admission{header.admission}
	}
	if err == nil && !e.fill(parts) {
		err = errors.New("its parts do not match its header")
	}
	if err != nil {
		return entry{}, fmt.Errorf("%s: %w; move it away and %s: %w", location, err, cure, orders.ErrDamaged)
	}
	return e, nil
}

// fill gives each batch its keys and items, and reports whether the parts were just those.
func (e entry) fill(parts [][]byte) bool {
	for i := range e.admissions {
		a := &e.admissions[i]
		count := a.Batch.Count
		if count < 1 || count >= len(parts) || len(parts[0])%keySize != 0 {
			return false
		}
		a.keys, a.Batch.Items, parts = parts[0], frame.Recast[jobs.Item](parts[1:1+count]), parts[1+count:]
	}
	return len(e.admissions) > 0 && len(parts) == 0
}
