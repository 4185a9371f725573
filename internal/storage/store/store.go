// Package store keeps write-once files in a folder or an S3 bucket.
package store

import (
	"context"
	"errors"
	"io/fs"
	"time"
)

// A Key is a file's path within a store, with "/" between its parts. It must
// satisfy [io/fs.ValidPath].
type Key string

// A Store holds files that never change once written. It is safe for concurrent
// use, by several processes too.
type Store interface {
	// Create writes a file atomically and durably: after a crash or an error it
	// is whole or absent. If the key is taken, Create changes nothing and
	// returns an error that matches [io/fs.ErrExist]; of several racing calls
	// at most one returns nil. A call that was retried on the way may find its
	// own write, so callers read the file to learn who won.
	Create(ctx context.Context, key Key, data []byte) error

	// Read returns a whole file, or an error that matches [io/fs.ErrNotExist].
	Read(ctx context.Context, key Key) ([]byte, error)

	// List returns the files below a folder at any depth, sorted by key, and
	// nothing for a folder that does not exist. The folder "." is the root.
	List(ctx context.Context, folder Key) ([]Entry, error)

	// Folders returns the names of the folders directly below a folder, sorted. It
	// does not look into them, and leaves out those that this process may not enter.
	Folders(ctx context.Context, folder Key) ([]string, error)

	// Locate returns the path or s3:// URL under which a user finds a key.
	Locate(key Key) string
}

// An Entry describes a stored file.
type Entry struct {
	Key      Key
	Size     int64
	Modified time.Time
}

// CreateIfAbsent is Create for a file whose key decides its content, so that one which
// exists is as good.
func CreateIfAbsent(ctx context.Context, s Store, key Key, data []byte) error {
	if err := s.Create(ctx, key, data); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
