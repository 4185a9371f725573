package app

import (
	"context"
	"errors"

	"github.com/tirada/tirada/pkg/jobs"
)

// Repeat returns the request that places a stored order again, without its name or seed.
func (in *Installation) Repeat(ctx context.Context, name jobs.Name) (Request, error) {
	return Request{}, errors.ErrUnsupported
}

// A Saved is a file for a user to keep.
type Saved struct {
	Name string
	Data []byte
}

// SaveRequest returns a request as an order file, NAME.yaml, or with its files as NAME.zip.
func (a App) SaveRequest(ctx context.Context, name jobs.Name, request Request) (Saved, error) {
	return Saved{}, errors.ErrUnsupported
}
