package orders

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// ErrDamaged means that a stored file is not as Tirada wrote it.
var ErrDamaged = errors.New("stored files are damaged")

// ErrNewer means that a later release wrote a file.
var ErrNewer = errors.New("upgrade Tirada to read it")

// ReadJSON reads a JSON file that has a "format" key.
func ReadJSON[T any](ctx context.Context, s store.Store, key store.Key, into *T) error {
	data, err := s.Read(ctx, key)
	if err != nil {
		return err
	}
	var version struct {
		Format int `json:"format"`
	}
	if err = json.Unmarshal(data, &version); err == nil && version.Format > jobs.Format {
		return fmt.Errorf("%s has format %d: %w", s.Locate(key), version.Format, ErrNewer)
	}
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w: %w", s.Locate(key), err, ErrDamaged)
	}
	return nil
}

// CreateJSON writes a new file of indented JSON.
func CreateJSON[T any](ctx context.Context, s store.Store, key store.Key, value T) error {
	data, err := encodeJSON(value)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Locate(key), err)
	}
	return s.Create(ctx, key, data)
}

func encodeJSON[T any](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return append(data, '\n'), err
}
