package registry

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

const (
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
	e := entry{Format: jobs.Format, Owner: p.owner, Batch: p.batch}
	e.Batch.Items = make([]jobs.Item, len(p.chosen))
	for i, candidate := range p.chosen {
		e.Batch.Items[i] = candidate.item
		for _, key := range candidate.keys {
			e.keys = binary.LittleEndian.AppendUint64(e.keys, uint64(key))
		}
	}
	return e
}

func (r *Registry) entryKey(number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%09d%s", r.folder, number, entrySuffix))
}

func (r *Registry) create(ctx context.Context, number int, e entry) error {
	data, err := frame.Encode(e, append([][]byte{e.keys}, frame.Recast[[]byte](e.Batch.Items)...))
	if err != nil {
		return err
	}
	return r.store.Create(ctx, r.entryKey(number), data)
}

func (r *Registry) read(ctx context.Context, number int) (entry, error) {
	key := r.entryKey(number)
	data, err := r.store.Read(ctx, key)
	if err != nil {
		return entry{}, err
	}
	e, parts, err := frame.Decode[entry](data)
	if e.Format > jobs.Format {
		return entry{}, fmt.Errorf("%s has format %d: %w", r.store.Locate(key), e.Format, orders.ErrNewer)
	}
	if err == nil && (e.Batch.Count < 1 || len(parts) != 1+e.Batch.Count || len(parts[0])%keySize != 0) {
		err = errors.New("its parts do not match its header")
	}
	if err != nil {
		return entry{}, fmt.Errorf("%s: %w; restore it from a backup: %w", r.store.Locate(key), err, orders.ErrDamaged)
	}
	e.keys, e.Batch.Items = parts[0], frame.Recast[jobs.Item](parts[1:])
	return e, nil
}
