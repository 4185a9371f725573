package registry

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// entryFormat is the version of log entries. It is apart from [jobs.Format],
	// so that a change to orders does not shut older collectors out of a registry.
	entryFormat = 1

	entrySuffix = ".entry"
	keySize     = 8
)

// An entry is one admitted batch. It is stored as a frame whose first part holds
// the keys, little-endian, and whose other parts are the items. With the keys at
// hand, a registry loads without the help of any kind.
type entry struct {
	Format int `json:"format"`
	Owner
	Batch jobs.Batch `json:"batch"`

	keys []byte
}

// An Owner is the order that a batch belongs to.
type Owner struct {
	Order       jobs.Name          `json:"order"`
	Fingerprint orders.Fingerprint `json:"fingerprint"`
}

func newEntry(p *Proposal) entry {
	e := entry{Format: entryFormat, Owner: p.owner, Batch: p.batch}
	e.Batch.Items = make([]jobs.Item, len(p.chosen))
	for i, candidate := range p.chosen {
		e.Batch.Items[i] = candidate.item
		for _, key := range candidate.keys {
			e.keys = binary.LittleEndian.AppendUint64(e.keys, uint64(key))
		}
	}
	return e
}

func (e entry) encode() ([]byte, error) {
	return frame.Encode(e, append([][]byte{e.keys}, frame.Recast[[]byte](e.Batch.Items)...))
}

// decodeEntry reverses [entry.encode]. Its errors name the file by location.
func decodeEntry(location string, data []byte) (entry, error) {
	e, parts, err := frame.Decode[entry](data)
	if e.Format > entryFormat {
		return entry{}, fmt.Errorf("%s has format %d: %w", location, e.Format, orders.ErrNewer)
	}
	if err == nil && (e.Batch.Count < 1 || len(parts) != 1+e.Batch.Count || len(parts[0])%keySize != 0) {
		err = errors.New("its parts do not match its header")
	}
	if err != nil {
		return entry{}, fmt.Errorf("%s: %w; restore it from a backup: %w", location, err, orders.ErrDamaged)
	}
	e.keys, e.Batch.Items = parts[0], frame.Recast[jobs.Item](parts[1:])
	return e, nil
}
