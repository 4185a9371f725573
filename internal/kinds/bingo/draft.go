package bingo

import (
	"cmp"
	"context"
	"io/fs"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	draft, err := o.draft(files)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	return draft, logoWarnings(draft, o.Look.Logo), nil
}

func (o *Options) draft(files fs.FS) (jobs.Draft, error) {
	if !o.Balls.Valid() {
		return jobs.Draft{}, unknownBalls(o.Balls)
	}
	p := parameters{Batch: o.Batch, Unique: o.Unique}
	var err error
	if p.Series, p.Cards, err = o.count(); err != nil {
		return jobs.Draft{}, err
	}
	if p.Options, err = o.fishing(); err != nil {
		return jobs.Draft{}, err
	}
	if p.Design, err = o.design(); err != nil {
		return jobs.Draft{}, err
	}
	if o.Proof && o.Registry != "" {
		// A proof joins no registry, but should fail wherever its order would.
		if err := o.Registry.Validate(); err != nil {
			return jobs.Draft{}, problem.In("registry", err)
		}
	}
	draft, err := options.NewDraft(p)
	if err != nil {
		return jobs.Draft{}, err
	}
	if p.needsFallbackFont() {
		draft.Engine = max(draft.Engine, fallbackFontEngine)
	}
	draft.Registry = o.Registry
	if draft.Inputs, err = o.readDesignFiles(files); err != nil {
		return jobs.Draft{}, err
	}
	if o.Proof {
		draft.Registry, draft.NameSuffix = "", proofSuffix(draft)
	}
	return draft, nil
}

// count returns the size of the order in series where that says the same, since
// released workers know no other unit.
func (o *Options) count() (series, cards int, err error) {
	switch {
	case o.Series != nil && o.Cards != nil:
		return 0, 0, errSeriesAndCards
	case o.Series != nil:
		return *o.Series, 0, nil
	case o.Cards == nil && o.Balls == bingo.Balls90:
		return 0, 0, problem.Errorf("say how many to make, with {series} or {cards}")
	case o.Cards == nil:
		return 0, 0, problem.Errorf("say how many to make, with {cards}")
	}
	if o.Balls == bingo.Balls90 && *o.Cards%bingo.CardsPerSeries == 0 {
		return *o.Cards / bingo.CardsPerSeries, 0, cardsLimit.Check(*o.Cards)
	}
	return 0, *o.Cards, cardsLimit.Check(*o.Cards)
}

func (o *Options) fishing() (bingo.Options, error) {
	const otherMethod = "it belongs to the other method; add {method} pool"
	fishing := bingo.Options{Rules: bingo.Rules(strings.ToLower(o.Rules)), Method: o.Method}
	switch {
	case o.Method == bingo.Pool:
		fishing.Pool, fishing.PerCatch = *cmp.Or(o.Pool, new(30)), *cmp.Or(o.PerCatch, new(2))
	case o.Pool != nil:
		return fishing, problem.Invalid("pool", otherMethod)
	case o.PerCatch != nil:
		return fishing, problem.Invalid("per-catch", otherMethod)
	}
	if o.Balls != bingo.Balls90 && fishing.Rules == bingo.Spanish {
		// The defaults mean nothing to this game, and planning refuses other values.
		if fishing.Rules = ""; fishing.Method == bingo.Exact {
			fishing.Method = ""
		}
	}
	return fishing, nil
}
