package collector

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderFolder writes an order's files, and remembers them for the manifest.
type orderFolder struct {
	store store.Store
	order *orders.Order
	// found holds the files that were there when the folder was opened.
	found map[string]bool

	mu    sync.Mutex
	files map[string]jobs.File
}

func openOrderFolder(ctx context.Context, s store.Store, order *orders.Order) (*orderFolder, error) {
	f := &orderFolder{store: s, order: order, found: map[string]bool{}, files: map[string]jobs.File{}}
	names, err := order.Files(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		f.found[name] = true
	}
	return f, f.adopt(ctx, jobs.OrderFile)
}

func (f *orderFolder) existed(name string) bool { return f.found[name] }

// put stores a file, or adopts the one that is there. That one may differ, if
// another release rendered it, and is as good.
func (f *orderFolder) put(ctx context.Context, name string, data []byte) error {
	if err := f.create(ctx, name, data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return f.adopt(ctx, name)
}

// putExactly is put for a data file, which must say what the registry says.
func (f *orderFolder) putExactly(ctx context.Context, name string, data []byte) error {
	if err := f.create(ctx, name, data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return f.adoptIf(ctx, name, func(stored []byte) error {
		if !bytes.Equal(stored, data) {
			return errors.New("the file differs from the batch that was admitted")
		}
		return nil
	})
}

func (f *orderFolder) create(ctx context.Context, name string, data []byte) error {
	if f.existed(name) {
		return fs.ErrExist
	}
	err := f.store.Create(ctx, orders.FileKey(f.order.Name, name), data)
	if err == nil {
		f.remember(name, data)
	}
	return err
}

// adopt checks and remembers a file that an earlier runner, or another
// collector, stored.
func (f *orderFolder) adopt(ctx context.Context, name string) error {
	return f.adoptIf(ctx, name, func(stored []byte) error { return orders.CheckWhole(name, stored) })
}

func (f *orderFolder) adoptIf(ctx context.Context, name string, check func(stored []byte) error) error {
	stored, err := f.order.Read(ctx, name)
	if err != nil {
		return err
	}
	if err := check(stored); err != nil {
		return fmt.Errorf("%s: %w; delete it so that it is made again: %w", f.order.Locate(name), err, orders.ErrDamaged)
	}
	f.remember(name, stored)
	return nil
}

func (f *orderFolder) remember(name string, data []byte) {
	file := orders.ManifestEntry(name, data)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files[name] = file
}

// manifestEntries returns the manifest's entries for files that were put or adopted.
func (f *orderFolder) manifestEntries(names []string) []jobs.File {
	f.mu.Lock()
	defer f.mu.Unlock()
	files := make([]jobs.File, len(names))
	for i, name := range names {
		files[i] = f.files[name]
	}
	return files
}
