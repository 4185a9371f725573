package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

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

// numbers returns those of the entries that exist, sorted.
func (l log) numbers(ctx context.Context) ([]int, error) {
	return listNumbered(ctx, l.store, l.folder, entrySuffix)
}

// listNumbered is [orders.Numbers] for a folder to which others are adding files in order.
func listNumbered(ctx context.Context, s store.Store, folder store.Key, suffix string) ([]int, error) {
	first, err := orders.Numbers(ctx, s, folder, suffix)
	if err != nil || firstFree(first, 0) > len(first) {
		return first, err
	}
	// A listing may overlook an entry that is created meanwhile, and yet show the next.
	// A second one is sure to be complete as far as the first one reached.
	second, err := orders.Numbers(ctx, s, folder, suffix)
	reached, _ := slices.BinarySearch(second, slices.Max(first)+1)
	return second[:reached], err
}

// firstFree returns the lowest number above after that the sorted numbers lack.
func firstFree(numbers []int, after int) int {
	free := after + 1
	for i, _ := slices.BinarySearch(numbers, free); i < len(numbers) && numbers[i] == free; i++ {
		free++
	}
	return free
}

func (l log) entryKey(number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%09d%s", l.folder, number, entrySuffix))
}

func (l log) create(ctx context.Context, number int, e entry) error {
	data, err := e.encode()
	if err != nil {
		return err
	}
	return l.store.Create(ctx, l.entryKey(number), data)
}

func (l log) read(ctx context.Context, number int) (entry, error) {
	key := l.entryKey(number)
	data, err := l.store.Read(ctx, key)
	if err != nil {
		return entry{}, err
	}
	return decodeEntry(l.store.Locate(key), l.cure(), data)
}

// readExisting is read for an entry whose absence is damage.
func (l log) readExisting(ctx context.Context, number int) (entry, error) {
	e, err := l.read(ctx, number)
	if errors.Is(err, fs.ErrNotExist) {
		err = l.missing(number)
	}
	return e, err
}

// parallelCalls is how many files are read or written together, to hide the
// latency of S3.
const parallelCalls = 32

// readEach passes existing entries to use in order, each with the error that
// reading it gave, until use returns an error.
func (l log) readEach(ctx context.Context, numbers []int, use func(number int, e entry, err error) error) error {
	for chunk := range slices.Chunk(numbers, parallelCalls) {
		entries, errs := make([]entry, len(chunk)), make([]error, len(chunk))
		var reading sync.WaitGroup
		for i, number := range chunk {
			reading.Go(func() { entries[i], errs[i] = l.readExisting(ctx, number) })
		}
		reading.Wait()
		for i, number := range chunk {
			if err := use(number, entries[i], errs[i]); err != nil {
				return err
			}
		}
	}
	return nil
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
