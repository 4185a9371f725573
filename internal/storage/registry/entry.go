package registry

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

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
	// Lost marks an entry that stands in for one which could not be restored.
	Lost bool `json:"lost,omitempty"`

	keys []byte
}

// An Owner is the order that a batch belongs to.
type Owner struct {
	Order       jobs.Name          `json:"order"`
	Fingerprint orders.Fingerprint `json:"fingerprint"`
}

// OwnerOf returns an order's name and fingerprint.
func OwnerOf(order jobs.Order) (Owner, error) {
	fingerprint, err := orders.FingerprintOf(order)
	return Owner{order.Name, fingerprint}, err
}

func (o Owner) compare(other Owner) int {
	return cmp.Or(cmp.Compare(o.Order, other.Order), cmp.Compare(o.Fingerprint, other.Fingerprint))
}

type batchID struct {
	Owner
	index int
}

func (id batchID) String() string { return fmt.Sprintf("batch %d of order %s", id.index, id.Order) }

func (id batchID) compare(other batchID) int {
	return cmp.Or(id.Owner.compare(other.Owner), cmp.Compare(id.index, other.index))
}

func newEntry(owner Owner, batch jobs.Batch, chosen []candidate) entry {
	e := entry{Format: entryFormat, Owner: owner, Batch: batch}
	e.Batch.Items = make([]jobs.Item, len(chosen))
	for i, candidate := range chosen {
		e.Batch.Items[i] = candidate.item
		for _, key := range candidate.keys {
			e.keys = binary.LittleEndian.AppendUint64(e.keys, uint64(key))
		}
	}
	return e
}

// lostEntry has one empty item, because no release reads an entry with none.
func lostEntry(id batchID) entry {
	e := newEntry(id.Owner, jobs.Batch{Index: id.index, Count: 1}, []candidate{{}})
	e.Lost = true
	return e
}

func (e entry) id() batchID { return batchID{e.Owner, e.Batch.Index} }

// A heading is enough of an entry to show that a rebuild has replaced it.
type heading struct {
	batchID
	lost bool
}

func (e entry) heading() heading { return heading{e.id(), e.Lost} }

func (e entry) allKeys(yield func(jobs.Key) bool) {
	for key := range slices.Chunk(e.keys, keySize) {
		if !yield(jobs.Key(binary.LittleEndian.Uint64(key))) {
			return
		}
	}
}

func (e entry) encode() ([]byte, error) {
	return frame.Encode(e, append([][]byte{e.keys}, frame.Recast[[]byte](e.Batch.Items)...))
}

// decodeEntry reverses [entry.encode]. Its errors name the file by location, and
// say what cures damage.
func decodeEntry(location, cure string, data []byte) (entry, error) {
	e, parts, err := frame.Decode[entry](data)
	if e.Format > entryFormat {
		return entry{}, fmt.Errorf("%s has format %d: %w", location, e.Format, orders.ErrNewer)
	}
	if err == nil && (e.Batch.Count < 1 || len(parts) != 1+e.Batch.Count || len(parts[0])%keySize != 0) {
		err = errors.New("its parts do not match its header")
	}
	if err != nil {
		return entry{}, fmt.Errorf("%s: %w; move it away and %s: %w", location, err, cure, orders.ErrDamaged)
	}
	e.keys, e.Batch.Items = parts[0], frame.Recast[jobs.Item](parts[1:])
	return e, nil
}
