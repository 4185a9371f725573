package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

const registriesFolder = "_registries"

// A log is the files of a registry.
type log struct {
	store  store.Store
	folder store.Key
	// name is empty for the log of one order alone, which has no receipts.
	name jobs.Name
}

func namedLog(s store.Store, name jobs.Name) log {
	return log{s, store.Key(registriesFolder + "/" + name), name}
}

// logOf returns the log of the named registry, or else the order's own.
func logOf(s store.Store, name jobs.Name, owner Owner) log {
	if name == "" {
		return log{store: s, folder: store.Key(fmt.Sprintf("_logs/%s/%s", owner.Order, owner.Fingerprint))}
	}
	return namedLog(s, name)
}

func (l log) entries() sequence { return sequence{l.store, l.folder, entrySuffix} }

func (l log) entryKey(number int) store.Key { return l.entries().key(number) }

// numbers returns those of the entries that exist, sorted.
func (l log) numbers(ctx context.Context) ([]int, error) {
	listed, err := l.entries().list(ctx)
	return listed.numbers, err
}

func (l log) create(ctx context.Context, number int, e entry) error {
	data, err := e.encode()
	if err != nil {
		return err
	}
	return l.store.Create(ctx, l.entryKey(number), data)
}

// read takes an entry's absence for damage.
func (l log) read(ctx context.Context, number int) (entry, error) {
	data, err := l.store.Read(ctx, l.entryKey(number))
	return l.decode(number, data, err)
}

// decode takes what reading an entry gave.
func (l log) decode(number int, data []byte, err error) (entry, error) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return entry{}, l.missing(number)
	case err != nil:
		return entry{}, err
	default:
		return decodeEntry(l.store.Locate(l.entryKey(number)), l.cure(), data)
	}
}

// decoding has use take the entries that are read, until one cannot be.
func (l log) decoding(use func(number int, e entry) error) fileUser {
	return func(number int, data []byte, err error) error {
		e, err := l.decode(number, data, err)
		if err != nil {
			return err
		}
		return use(number, e)
	}
}

// abridgeEntry empties the items, which an index does not need.
func (l log) abridgeEntry(number int, data []byte, err error) ([]byte, error) {
	e, err := l.decode(number, data, err)
	if err != nil {
		return nil, err
	}
	for _, a := range e.admissions {
		clear(a.Batch.Items)
	}
	return e.encode()
}

func (l log) missing(number int) error {
	return l.lacks(l.store.Locate(l.entryKey(number)))
}

// lacks is the refusal of a log that has lost something.
func (l log) lacks(what string) error {
	return fmt.Errorf("%s is missing, so items could repeat; %s: %w", what, l.cure(), orders.ErrDamaged)
}

// cure says how to get a lost file back.
func (l log) cure() string {
	if l.name == "" {
		return "restore it from a backup"
	}
	return fmt.Sprintf(`restore it from a backup, or run "puzzle registry rebuild %s %s"`, l.store.Locate("."), l.name)
}
