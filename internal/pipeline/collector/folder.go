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

// A folder writes an order's files, and remembers them for the manifest.
type folder struct {
	store store.Store
	order *orders.Order
	// found holds the files that were there when the run began.
	found map[string]bool

	mu    sync.Mutex
	files map[string]jobs.File
}

func openFolder(ctx context.Context, s store.Store, order *orders.Order) (*folder, error) {
	f := &folder{store: s, order: order, found: map[string]bool{}, files: map[string]jobs.File{}}
	names, err := order.Files(ctx)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		f.found[name] = true
	}
	return f, f.adopt(ctx, jobs.OrderFile)
}

func (f *folder) had(name string) bool { return f.found[name] }

// put stores a file, or adopts the one that is there. That one may differ, if
// another release rendered it, and is as good.
func (f *folder) put(ctx context.Context, name string, data []byte) error {
	if err := f.create(ctx, name, data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return f.adopt(ctx, name)
}

// putExactly is put for a data file, which must say what the registry says.
func (f *folder) putExactly(ctx context.Context, name string, data []byte) error {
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

func (f *folder) create(ctx context.Context, name string, data []byte) error {
	if f.had(name) {
		return fs.ErrExist
	}
	err := f.store.Create(ctx, orders.FileKey(f.order.Name, name), data)
	if err == nil {
		f.remember(name, data)
	}
	return err
}

// adopt takes a file that an earlier run, or another collector, stored.
func (f *folder) adopt(ctx context.Context, name string) error {
	return f.adoptIf(ctx, name, func(stored []byte) error { return orders.CheckWhole(name, stored) })
}

func (f *folder) adoptIf(ctx context.Context, name string, check func(stored []byte) error) error {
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

func (f *folder) remember(name string, data []byte) {
	file := orders.Describe(name, data)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files[name] = file
}

// describe returns the manifest's entries for files that were put or adopted.
func (f *folder) describe(names []string) []jobs.File {
	f.mu.Lock()
	defer f.mu.Unlock()
	files := make([]jobs.File, len(names))
	for i, name := range names {
		files[i] = f.files[name]
	}
	return files
}
