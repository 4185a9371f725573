package app

import (
	"context"
	"errors"

	"github.com/tirada/tirada/pkg/jobs"
)

// An Example is an order of examples/ that a form can start from.
type Example struct {
	Name           string
	Kind           jobs.KindName
	Title, Summary string
}

// Examples lists them, kind by kind.
func Examples() []Example { return nil }

// ExampleRequest returns an example's options and files.
func ExampleRequest(name string) (Request, error) { return Request{}, errors.ErrUnsupported }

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
