// Package kinds lists the kinds of puzzle that Tirada makes.
package kinds

import (
	"context"
	"strings"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// All returns every kind. Adding one takes a line here.
func All() List {
	return List{
		Define[bingo.Options](bingo.Audit),
		Define[wordsearch.Options](wordsearch.Audit),
		Define[levels.Options](levels.Audit),
	}
}

// Catalogue returns what the pipeline needs of every kind.
func Catalogue() catalogue.Catalogue { return All().Catalogue() }

// A Kind is a [jobs.Kind] with what users need around it.
type Kind struct {
	jobs.Kind
	// NewOptions returns the kind's options, at their defaults.
	NewOptions func() options.Set
	// Audit checks the content of complete orders of this kind, taken together,
	// with code that shares no logic with the generator. The error is the first
	// fault, naming file and item. Checksums are the caller's concern.
	Audit func(context.Context, []*orders.Order, orders.Coverage) (Findings, error)
}

// Findings are a kind's own struct of what its audit measured. They are its zero
// value if a fault left nothing to tell.
type Findings interface {
	Kind() jobs.KindName
}

// Define returns the kind that has the given struct of options and audit.
func Define[Options any, Set interface {
	*Options
	options.Set
}, F Findings](audit func(context.Context, []*orders.Order, orders.Coverage) (F, error)) Kind {
	newOptions := func() options.Set { return options.WithDefaults(Set(new(Options))) }
	return Kind{
		Kind: newOptions().Kind(), NewOptions: newOptions,
		Audit: func(ctx context.Context, audited []*orders.Order, coverage orders.Coverage) (Findings, error) {
			return audit(ctx, audited, coverage)
		},
	}
}

// A List holds the kinds that a process offers.
type List []Kind

// Catalogue returns what the pipeline needs of the kinds.
func (l List) Catalogue() catalogue.Catalogue {
	all := make(catalogue.Catalogue, len(l))
	for i, kind := range l {
		all[i] = kind.Kind
	}
	return all
}

// String lists the kinds' names.
func (l List) String() string {
	names := make([]string, len(l))
	for i, kind := range l {
		names[i] = string(kind.Name())
	}
	return strings.Join(names, ", ")
}

// A Previewer is a [jobs.Plan] that can show how its order will begin.
type Previewer interface {
	// Preview returns pages as SVG, up to the first that shows a puzzle.
	Preview(context.Context) ([][]byte, error)
}
