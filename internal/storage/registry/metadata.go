package registry

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// metadata is the content of registry.json: what the first order of a named
// registry fixes for all later ones.
type metadata struct {
	Format     int           `json:"format"`
	Registry   jobs.Name     `json:"registry"`
	Kind       jobs.KindName `json:"kind"`
	Uniqueness string        `json:"unique"`
	// Founder is that first order. Earlier releases and a rebuild leave it out.
	Founder Owner `json:"founder,omitzero"`
}

func (l log) metadataKey() store.Key { return l.folder + "/registry.json" }

// readMetadata returns the zero metadata if the file is missing.
func (l log) readMetadata(ctx context.Context) (m metadata, err error) {
	if err = orders.ReadJSON(ctx, l.store, l.metadataKey(), &m); errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return m, err
}

// createMetadata writes registry.json unless it exists, and returns what it holds.
func (l log) createMetadata(ctx context.Context, kind jobs.KindName, uniqueness string, founder Owner) (metadata, error) {
	m := metadata{jobs.Format, l.name, kind, uniqueness, founder}
	if err := orders.CreateJSON(ctx, l.store, l.metadataKey(), m); !errors.Is(err, fs.ErrExist) {
		return m, err
	}
	return l.readMetadata(ctx)
}

// Names returns the registries of a store, sorted, with those of which only
// receipts are left.
func Names(ctx context.Context, s store.Store) ([]jobs.Name, error) {
	var names []jobs.Name
	for _, parent := range []store.Key{registriesFolder, receiptsFolder} {
		folders, err := s.Folders(ctx, parent)
		if err != nil {
			return nil, err
		}
		for _, folder := range folders {
			if name := jobs.Name(folder); name.Validate() == nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// A Summary describes a named registry. Its JSON is a contract with users' scripts.
type Summary struct {
	Name jobs.Name `json:"registry"`
	// Kind and Uniqueness are empty if registry.json is missing or cannot be read.
	Kind       jobs.KindName `json:"kind"`
	Uniqueness string        `json:"unique"`
	// Entries counts those in the log, each of one batch or several.
	Entries  int    `json:"entries"`
	Location string `json:"location"`
	// Holds names the sort of item, such as "75-ball cards", if its kind has several.
	Holds string `json:"holds"`
}

func (l log) summary(m metadata, entries int, kinds Kinds) Summary {
	return Summary{l.name, m.Kind, m.Uniqueness, entries, l.store.Locate(l.folder), kinds.Holds(m.Kind, m.Uniqueness)}
}

// List describes the registries of a store, without reading or checking their logs.
func List(ctx context.Context, s store.Store, kinds Kinds) ([]Summary, error) {
	names, err := Names(ctx, s)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(names))
	for i, name := range names {
		l := namedLog(s, name)
		m, err := l.readMetadata(ctx)
		if err != nil && !isUnreadable(err) {
			return nil, err
		}
		numbers, err := l.numbers(ctx)
		if err != nil {
			return nil, err
		}
		summaries[i] = l.summary(m, len(numbers), kinds)
	}
	return summaries, nil
}
