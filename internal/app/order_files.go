package app

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A File is one of an order's stored files.
type File struct {
	Name string `json:"name"`
	// Bytes is 0 until the order is complete.
	Bytes int `json:"bytes,omitzero"`
}

// Files lists what the manifest does, and then the manifest. Until there is one, it lists
// what has been stored so far.
func (o Order) Files(ctx context.Context) ([]File, error) {
	files := []File{}
	manifest, err := o.stored.Manifest(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		names, err := o.stored.Files(ctx)
		for _, name := range names {
			files = append(files, File{Name: name})
		}
		return files, err
	}
	for _, file := range manifest.Files {
		files = append(files, File{file.Path, file.Bytes})
	}
	return append(files, File{Name: jobs.ManifestFile}), err
}

// ReadFile returns one of [Order.Files]. That of a complete order must match its checksum.
func (o Order) ReadFile(ctx context.Context, name string) ([]byte, error) {
	files, err := o.Files(ctx)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(files, func(f File) bool { return f.Name == name }) {
		return nil, problem.NotFound(problem.Errorf("order %s has no file %.80q", o.Name(), name))
	}
	order := o.stored
	if manifest, err := order.Manifest(ctx); err == nil && name != jobs.ManifestFile {
		if order, err = order.Verifying(ctx, manifest); err != nil {
			return nil, err
		}
	}
	data, err := order.Read(ctx, name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, order.Missing(name)
	}
	return data, err
}
