package bingo

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	if o.CardsFrom == nil {
		return o.draft(files, nil)
	}
	source, err := readPerm(files, *o.CardsFrom)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	return o.draft(files, source)
}

// A cardSource has the cards of an order that makes none.
type cardSource interface {
	name() string
	variant() bingo.Variant
	// supply fills in what follows from the cards, and refuses options that disagree.
	supply(*Options, *drafting) error
}

func errMethodUnused(source cardSource) error {
	return problem.Invalid("method", "it chooses how cards are made, and these come from %s; leave it out", source.name())
}

// A drafting is an order whose options are being worked out.
type drafting struct {
	parameters
	registry jobs.Name
	// cards is the input [cardsInput], if the producer has it.
	cards    []byte
	warnings problem.Warnings
}

// draft takes a nil source for an order that makes its cards.
func (o *Options) draft(files fs.FS, source cardSource) (jobs.Draft, problem.Warnings, error) {
	o, err := o.withGameOf(source)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	d, err := o.workOut(source)
	if err != nil {
		return jobs.Draft{}, d.warnings, err
	}
	draft, err := options.NewDraft(d.parameters)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	if d.needsFallbackFont() || o.Look.Font != "" {
		draft.Engine = max(draft.Engine, fallbackFontEngine)
	}
	draft.Registry = d.registry
	if draft.Inputs, err = o.readDesignFiles(files); err != nil {
		return jobs.Draft{}, nil, err
	}
	if o.Proof {
		draft.Registry, draft.NameSuffix = "", proofSuffix(draft)
	} else if d.cards != nil {
		design := draft.Inputs
		draft.Inputs = jobs.Inputs{cardsInput: d.cards}
		maps.Copy(draft.Inputs, design)
	}
	design, err := wholePictures.read(draft.Inputs)
	if err != nil {
		return jobs.Draft{}, nil, err
	}
	return draft, append(d.warnings, o.designWarnings(draft, design)...), nil
}

// withGameOf returns a copy of the options in which Balls is set.
func (o *Options) withGameOf(source cardSource) (*Options, error) {
	set := *o
	switch {
	case o.Balls != nil && !o.Balls.Valid():
		return nil, unknownBalls(*o.Balls)
	case source == nil:
		set.Balls = cmp.Or(o.Balls, new(bingo.Balls90))
	case o.Balls == nil || *o.Balls == source.variant():
		set.Balls = new(source.variant())
	default:
		return nil, problem.Invalid("balls", "%s has cards of %d balls, not of %d; leave {balls} out", source.name(), source.variant(), *o.Balls)
	}
	return &set, nil
}

func (o *Options) workOut(source cardSource) (d drafting, err error) {
	d = drafting{parameters: parameters{Batch: o.Batch, Unique: o.Unique, DataOnly: o.DataOnly}, registry: o.Registry}
	if source == nil || o.Series != nil || o.Cards != nil {
		if d.Series, d.Cards, err = o.count(); err != nil {
			return d, err
		}
	}
	if d.Options, err = o.fishing(); err != nil {
		return d, err
	}
	if d.Design, err = o.design(); err != nil {
		return d, err
	}
	first := cmp.Or(o.FirstSerial, &FirstSerial{Number: 1})
	d.FirstSerial, d.Continues = first.Number, first.Next
	if source != nil {
		if err := source.supply(o, &d); err != nil {
			return d, err
		}
	}
	// This comes last, so that a proof's source is judged as its order's will be.
	d.Proof = o.Proof
	o.warnOfUnused(&d.warnings)
	if o.Proof && o.Registry != "" {
		d.warnings.Add("registry", "", "a proof does not consult registry %s, so the order itself is still refused if that holds another game, or any card that comes with the order", o.Registry)
	}
	return d, d.checkRegistry()
}

// checkRegistry holds for a proof too. That joins no registry, but should fail
// wherever its order would.
func (d *drafting) checkRegistry() error {
	switch {
	case d.registry != "":
		return problem.In("registry", d.registry.Validate())
	case d.Continues:
		return errNextAlone
	case d.DataOnly && d.Supplied():
		d.warnings.Add("data-only", "", "the cards enter no registry, so later orders may repeat them; add {registry} NAME")
	}
	return nil
}

// count returns the size of the order in series where that says the same, since
// released workers know no other unit.
func (o *Options) count() (series, cards int, err error) {
	switch {
	case o.Series != nil && o.Cards != nil:
		return 0, 0, errSeriesAndCards
	case o.Series != nil:
		return *o.Series, 0, nil
	case o.Cards == nil && *o.Balls == bingo.Balls90:
		return 0, 0, problem.About("cards", problem.Errorf("say how many to make, with {series} or {cards}"))
	case o.Cards == nil:
		return 0, 0, problem.About("cards", problem.Errorf("say how many to make, with {cards}"))
	}
	if *o.Balls == bingo.Balls90 && *o.Cards%bingo.CardsPerSeries == 0 {
		return *o.Cards / bingo.CardsPerSeries, 0, cardsLimit.Check(*o.Cards)
	}
	return 0, *o.Cards, cardsLimit.Check(*o.Cards)
}

// The defaults of the method pool.
const (
	usualPool     = 30
	usualPerCatch = 2
)

func (o *Options) fishing() (bingo.Options, error) {
	const otherMethod = "it belongs to the other method; add {method} pool"
	fishing := bingo.Options{Rules: bingo.Rules(strings.ToLower(*cmp.Or(o.Rules, new(string(bingo.Spanish))))), Method: o.Method}
	switch {
	case o.Method == bingo.Pool:
		fishing.Pool, fishing.PerCatch = *cmp.Or(o.Pool, new(usualPool)), *cmp.Or(o.PerCatch, new(usualPerCatch))
	case o.Pool != nil:
		return fishing, problem.Invalid("pool", otherMethod)
	case o.PerCatch != nil:
		return fishing, problem.Invalid("per-catch", otherMethod)
	}
	if *o.Balls != bingo.Balls90 && fishing.Rules == bingo.Spanish {
		// The defaults mean nothing to this game, and planning refuses other values.
		if fishing.Rules = ""; fishing.Method == bingo.Exact {
			fishing.Method = ""
		}
	}
	return fishing, nil
}
