// Package app is what a user can do with Tirada, as functions that return data.
// The command line and the console both call it. It prints nothing, and marks the
// errors that are the user's to mend with [problem.BadInput].
package app

import (
	"errors"
	"slices"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An App holds what is the same for all that one process does.
type App struct {
	Kinds kinds.List
	// S3 says how to reach s3:// locations.
	S3 store.S3Options
	// Notation words the options in errors that an embedded pipeline stores as text.
	Notation problem.Notation
}

// OpenStore returns the store at a folder or an s3:// location. It contacts no host.
func (a App) OpenStore(location string) (store.Store, error) {
	s, err := store.Open(store.Config{Location: location, S3: a.S3})
	return s, problem.BadInput(err)
}

// NewOptions returns the options of a kind, at their defaults.
func (a App) NewOptions(kind jobs.KindName) (options.Set, error) {
	i := slices.IndexFunc(a.Kinds, func(k kinds.Kind) bool { return k.Name() == kind })
	if i < 0 {
		return nil, problem.BadInput(problem.Invalid("kind", "there is no kind %.40q; use one of %s", kind, a.Kinds))
	}
	return a.Kinds[i].NewOptions(), nil
}

// unusableIsBadInput is for the first call to a store, which shows wrong keys or a
// wrong bucket.
func unusableIsBadInput(err error) error {
	if errors.Is(err, store.ErrUnusable) {
		return problem.BadInput(err)
	}
	return err
}
