package app

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// CommonOptions are those that an order of any kind has. They are pointers so
// that an empty value, as from a script's unset variable, is an error and not a
// fresh name or a random seed.
type CommonOptions struct {
	Name   *jobs.Name     `name:"order" label:"Name of the order" placeholder:"ID" hint:"Placing it twice under one name makes only one order." help:"The order's name. Give it again to resume the order. The default is a fresh one."`
	Seed   *engine.Seed   `name:"seed" placeholder:"TEXT" help:"The same seed gives the same puzzles. It is recorded with the order."`
	Window *orders.Window `name:"window" label:"Batches in flight" placeholder:"N" help:"Batches in flight at once. The default is 256 on a cluster, and otherwise 4 for each worker."`
}

// Limits implements [options.Struct].
func (*CommonOptions) Limits() []options.Limit {
	return []options.Limit{{Option: "window", Min: 1, Max: int(orders.MaxWindow)}}
}

// A Draft is an order that has passed every check which needs no storage.
type Draft struct {
	// Name resumes the order. For a proof it is not the name of its folder.
	Name jobs.Name
	// Warnings may come with an error too, which they help to explain.
	Warnings problem.Warnings

	submission  wire.Submission
	windowGiven bool
	// randomSeed says that neither the user nor the kind chose the seed.
	randomSeed bool
	// source is the stored order that sourceOption names, and finish drafts the rest from it.
	source       jobs.Name
	sourceOption problem.Option
	finish       func(ctx context.Context, source jobs.Order) (Draft, error)
}

// Order returns the order as it will be submitted. The collector fills in numbers that
// continue. A reissue is empty until [Pipeline.Complete].
func (d Draft) Order() jobs.Order { return d.submission.Order }

// NewDraft reads the files that the options name, from files alone, and checks
// the order as the collector will. It writes nothing.
func NewDraft(ctx context.Context, set options.Set, common CommonOptions, files fs.FS) (Draft, error) {
	choices := producer.Choices{
		Name:   *cmp.Or(common.Name, new(producer.FreshName(set.Kind().Name()))),
		Window: *cmp.Or(common.Window, new(orders.DefaultWindow)),
	}
	if common.Seed != nil {
		if choices.Seed = *common.Seed; choices.Seed == "" {
			return Draft{}, problem.BadInput(problem.Invalid("seed", "{seed} is empty; give some text, or leave it out"))
		}
	}
	compose := func(own jobs.Draft, warnings problem.Warnings, err error) (Draft, error) {
		draft := Draft{Name: choices.Name, Warnings: warnings, windowGiven: common.Window != nil, randomSeed: choices.Seed == "" && own.DefaultSeed == ""}
		if err == nil {
			draft.submission, err = producer.Compose(set.Kind(), own, choices)
		}
		return draft, problem.BadInput(err)
	}
	if derived, ok := set.(options.Derived); ok {
		if option, name := derived.Source(); name != "" {
			return Draft{Name: choices.Name, source: name, sourceOption: option, finish: func(ctx context.Context, source jobs.Order) (Draft, error) {
				return compose(derived.DraftFrom(ctx, files, source))
			}}, nil
		}
	}
	return compose(set.Draft(ctx, files))
}

// Complete drafts an order that is made from a stored one, such as a reissue, of which
// [NewDraft] could check nothing. It returns any other draft as it is. The warnings
// are only those that are new.
func (p *Pipeline) Complete(ctx context.Context, draft Draft) (Draft, error) {
	if draft.source == "" {
		draft.Warnings = nil
		return draft, nil
	}
	source, err := p.Describe(ctx, draft.source)
	if problem.IsBadInput(err) {
		return Draft{}, problem.In(draft.sourceOption, err)
	} else if err != nil {
		return Draft{}, err
	}
	return draft.finish(ctx, source)
}
