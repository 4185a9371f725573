package registry

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

const keySize = 8

// An admission is one batch in a log. With its keys at hand, a registry loads
// without the help of any kind.
type admission struct {
	Owner
	Batch jobs.Batch `json:"batch"`
	// Lost marks one that stands in for a batch which could not be restored.
	Lost bool `json:"lost,omitempty"`

	// keys are little-endian.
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

func newAdmission(owner Owner, batch jobs.Batch, chosen []candidate) admission {
	a := admission{Owner: owner, Batch: batch}
	a.Batch.Items = make([]jobs.Item, len(chosen))
	if len(chosen) > 0 {
		a.keys = slices.Grow(a.keys, len(chosen)*len(chosen[0].keys)*keySize)
	}
	for i, candidate := range chosen {
		a.Batch.Items[i] = candidate.item
		for _, key := range candidate.keys {
			a.keys = binary.LittleEndian.AppendUint64(a.keys, uint64(key))
		}
	}
	return a
}

// lostAdmission has one empty item, because no release reads a batch with none.
func lostAdmission(id batchID) admission {
	a := newAdmission(id.Owner, jobs.Batch{Index: id.index, Count: 1}, []candidate{{}})
	a.Lost = true
	return a
}

func (a admission) id() batchID { return batchID{a.Owner, a.Batch.Index} }

// A heading is enough of an admission to show that a rebuild has replaced its entry.
type heading struct {
	batchID
	lost bool
}

func (a admission) heading() heading { return heading{a.id(), a.Lost} }

func (a admission) allKeys(yield func(jobs.Key) bool) {
	for keys := a.keys; len(keys) >= keySize; keys = keys[keySize:] {
		if !yield(jobs.Key(binary.LittleEndian.Uint64(keys))) {
			return
		}
	}
}

// size is about how many bytes the admission takes in an entry.
func (a admission) size() int {
	size := len(a.keys)
	for _, item := range a.Batch.Items {
		size += len(item)
	}
	return size
}
