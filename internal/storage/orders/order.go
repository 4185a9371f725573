// Package orders reads and verifies stored orders and keeps their states, for the
// collector and for the tools that need no queue.
package orders

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Order is a stored order, complete or not.
type Order struct {
	jobs.Order
	store  store.Store
	folder store.Key
	// listed has the manifest's entries by name, if reads are compared with them.
	listed map[string]jobs.File
}

// Open reads the order in a folder of a store. If there is none, the error
// matches [fs.ErrNotExist].
func Open(ctx context.Context, s store.Store, folder store.Key) (*Order, error) {
	order := &Order{store: s, folder: folder}
	if err := ReadJSON(ctx, s, order.key(jobs.OrderFile), &order.Order); err != nil {
		return nil, err
	}
	return order, nil
}

// Read returns one of the order's files.
func (o *Order) Read(ctx context.Context, file string) ([]byte, error) {
	data, err := o.store.Read(ctx, o.key(file))
	if err != nil || o.listed == nil {
		return data, err
	}
	fault := errors.New("the manifest does not list this file")
	if entry, ok := o.listed[file]; ok {
		fault = compare(entry, data)
	}
	if fault != nil {
		return nil, o.wrong(file, fault)
	}
	return data, nil
}

// Check has check read back a file that was made from the order's data. The error
// names the file and the cure.
func (o *Order) Check(ctx context.Context, file string, check func(data []byte) error) error {
	data, err := o.Read(ctx, file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return o.Missing(file)
	case err != nil:
		return err
	}
	if err := check(data); err != nil {
		return o.wrong(file, err)
	}
	return nil
}

// Missing returns the error for a file that a complete order has lost.
func (o *Order) Missing(file string) error {
	return fmt.Errorf(`%s: the file is missing; put it back, or delete %s and run "producer retry %s"`, o.Locate(file), jobs.ManifestFile, o.Name)
}

func (o *Order) wrong(file string, fault error) error {
	if file == jobs.OrderFile {
		return fmt.Errorf("%s: %w; put the original back", o.Locate(file), fault)
	}
	return fmt.Errorf(`%s: %w; put the original back, or delete it and %s and run "producer retry %s"`, o.Locate(file), fault, jobs.ManifestFile, o.Name)
}

// Locate returns the path or URL of one of the order's files, for messages.
func (o *Order) Locate(file string) string { return o.store.Locate(o.key(file)) }

func (o *Order) key(file string) store.Key { return store.Key(path.Join(string(o.folder), file)) }

// Files returns the names of the files that lie in the order's folder now.
func (o *Order) Files(ctx context.Context) ([]string, error) {
	entries, err := o.store.List(ctx, o.folder)
	var names []string
	for _, entry := range entries {
		if name := path.Base(string(entry.Key)); entry.Key == o.key(name) {
			names = append(names, name)
		}
	}
	return names, err
}

// Manifest reads the manifest. While the order is incomplete, the error matches
// [fs.ErrNotExist].
func (o *Order) Manifest(ctx context.Context) (jobs.Manifest, error) {
	var manifest jobs.Manifest
	err := ReadJSON(ctx, o.store, o.key(jobs.ManifestFile), &manifest)
	return manifest, err
}

// ErrNoInput means that a file which came with an order is missing.
var ErrNoInput = errors.New("copy the folder _inputs along with the order's")

// ReadInputs returns the files that came with the order. They lie beside its
// folder, so a copy of the folder alone lacks them. An export has them inside.
func (o *Order) ReadInputs(ctx context.Context) (jobs.Inputs, error) {
	inputs := make(jobs.Inputs, len(o.Inputs))
	for name, digest := range o.Inputs {
		key := InputKey(digest)
		data, err := o.store.Read(ctx, key)
		if errors.Is(err, fs.ErrNotExist) {
			key = o.key(string(key))
			data, err = o.store.Read(ctx, key)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("the %s of order %s is not at %s: %w", name, o.Name, o.store.Locate(InputKey(digest)), ErrNoInput)
		}
		if err != nil {
			return nil, err
		}
		if jobs.DigestOf(data) != digest {
			return nil, fmt.Errorf("%s, the %s of order %s, no longer matches its checksum: %w", o.store.Locate(key), name, o.Name, ErrDamaged)
		}
		inputs[name] = data
	}
	return inputs, nil
}

// FileKey returns where a file of an order is kept.
func FileKey(order jobs.Name, file string) store.Key { return store.Key(string(order) + "/" + file) }

// InputKey returns where an input is kept.
func InputKey(digest jobs.Digest) store.Key { return store.Key("_inputs/" + digest) }
