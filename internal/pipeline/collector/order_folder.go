package collector

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderFolder writes an order's files, and remembers them for the manifest.
type orderFolder struct {
	store store.Store
	order *orders.Order
	// found holds the sizes of the files that were there when the folder was opened.
	found map[store.Key]int64

	mu    sync.Mutex
	files map[string]jobs.File
}

func openOrderFolder(ctx context.Context, s store.Store, order *orders.Order) (*orderFolder, error) {
	f := &orderFolder{store: s, order: order, files: map[string]jobs.File{}}
	var opening errgroup.Group
	opening.Go(func() (err error) {
		f.found, err = f.list(ctx)
		return err
	})
	// The runner has just read the order from this file.
	opening.Go(func() error { return f.adopt(ctx, jobs.OrderFile, func([]byte) error { return nil }) })
	return f, opening.Wait()
}

// list returns the size of each file.
func (f *orderFolder) list(ctx context.Context) (map[store.Key]int64, error) {
	listed, err := f.store.List(ctx, store.Key(f.order.Name))
	sizes := make(map[store.Key]int64, len(listed))
	for _, entry := range listed {
		sizes[entry.Key] = entry.Size
	}
	return sizes, err
}

func (f *orderFolder) existed(name string) bool {
	_, found := f.found[orders.FileKey(f.order.Name, name)]
	return found
}

// sizeOf is for a file that existed.
func (f *orderFolder) sizeOf(name string) int {
	return int(f.found[orders.FileKey(f.order.Name, name)])
}

// put stores a file, or adopts the one that is there. If that one differs, as it
// may when another release made it, it must pass check.
func (f *orderFolder) put(ctx context.Context, name string, data []byte, check func(stored []byte) error) error {
	if err := f.create(ctx, name, data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return f.adopt(ctx, name, func(stored []byte) error {
		if bytes.Equal(stored, data) {
			return nil
		}
		return check(stored)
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
func (f *orderFolder) adopt(ctx context.Context, name string, check func(stored []byte) error) error {
	stored, err := f.order.Read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return f.vanished(name)
	}
	if err != nil {
		return err
	}
	if err := check(stored); err != nil {
		return f.damaged(name, err)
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

// manifestEntries returns the manifest's entries for files that were put or
// adopted. An order may take hours, so it looks whether they are all still there.
func (f *orderFolder) manifestEntries(ctx context.Context, names []string) ([]jobs.File, error) {
	sizes, err := f.list(ctx)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	files := make([]jobs.File, len(names))
	for i, name := range names {
		files[i] = f.files[name]
		switch size, present := sizes[orders.FileKey(f.order.Name, name)]; {
		case !present:
			return nil, f.vanished(name)
		case size != int64(files[i].Bytes):
			return nil, f.damaged(name, errors.New("the file has changed since it was stored"))
		}
	}
	return files, nil
}

func (f *orderFolder) damaged(name string, fault error) error {
	return fmt.Errorf("%s: %w; delete it so that it is made again: %w", f.order.Locate(name), fault, orders.ErrDamaged)
}

func (f *orderFolder) vanished(name string) error {
	return fmt.Errorf("%s vanished while the order ran; leave its files in place until it is complete, and retry it: %w", f.order.Locate(name), orders.ErrDamaged)
}
