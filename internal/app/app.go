// Package app is what a user can do with Tirada, as functions that return data.
// The command line is one face of it. It prints nothing, and marks the errors
// that are the user's to mend with [problem.BadInput].
package app

import (
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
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
