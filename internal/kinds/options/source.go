package options

import (
	"context"
	"io/fs"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Derived is a [Set] that may take part of its order from a stored one, and can
// then be drafted only once the collector has described that.
type Derived interface {
	// Source returns the option that names the stored order, and that order. The order is
	// empty if Draft needs none.
	Source() (problem.Option, jobs.Name)
	// DraftFrom is Draft, given that order without its seed.
	DraftFrom(ctx context.Context, files fs.FS, source jobs.Order) (jobs.Draft, problem.Warnings, error)
}
