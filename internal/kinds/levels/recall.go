package levels

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/planfile"
	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// Recall implements [options.Recaller].
func (o *Options) Recall(_ context.Context, order jobs.Order, inputs jobs.Inputs) (options.Recalled, error) {
	p, err := parametersOf(order)
	if err != nil {
		return options.Recalled{}, err
	}
	// Release 1ceef3d left out the levels that a pack lacked.
	recalled := options.Recalled{Files: fstest.MapFS{}, Derived: []string{"gaps"}}
	o.Batch, o.Steps, o.Stray, o.Compare, o.Redeal = p.Batch, p.Steps, p.Stray, p.Compare, p.Redeal.words()
	o.PackFormat, o.Units, o.Box = cmp.Or(p.PackFormat, arraysFormat), cmp.Or(p.Units, pack.Halves), options.Unless(p.Box, box.Size{})
	for _, finding := range p.FailOn {
		o.FailOn = append(o.FailOn, string(finding))
	}
	own, packErr := o.recallPack(p, inputs, recalled.Files)
	targets, planErr := o.recallPlan(inputs, recalled.Files)
	if err := cmp.Or(packErr, planErr, o.recallLayouts(p, inputs, recalled.Files)); err != nil {
		return options.Recalled{}, err
	}
	o.recallGame(p, own)

	usualRange := defaultRange
	if o.Pack != nil {
		usualRange = nil
	} else if o.Plan != nil {
		usualRange = options.Ranges{targets.Levels().Span()}
	}
	if !slices.Equal(p.Range, usualRange) {
		o.Range = &p.Range
	}
	if order.Seed != defaultSeed && (o.Pack == nil || o.Redeal != nil) {
		recalled.Warnings.Add("seed", "", "the sweep had a seed of its own, and without that its levels are dealt otherwise; for the same levels, give it again")
	}
	return recalled, nil
}

func (o *LevelOptions) recallPack(p parameters, inputs jobs.Inputs, files fstest.MapFS) (pack.Pack, error) {
	text, ok := inputs[packInput]
	if !ok {
		return pack.Pack{}, nil
	}
	name := packFile
	if json.Valid(text) {
		name = objectsFile
	}
	o.Pack = []string{userfile.Add(files, name, text)}
	return pack.Parse(name, string(text), pack.Reading{Units: p.Units, Keep: true})
}

func (o *LevelOptions) recallPlan(inputs jobs.Inputs, files fstest.MapFS) (planfile.Plan, error) {
	data, ok := inputs[planInput]
	if !ok {
		return planfile.Plan{}, nil
	}
	targets, err := planfile.Decode(data)
	o.Plan = new(userfile.Add(files, "plan.csv", targets.CSV()))
	return targets, err
}

func (o *LevelOptions) recallLayouts(p parameters, inputs jobs.Inputs, files fstest.MapFS) error {
	data, ok := inputs[skeletonsInput]
	if !ok {
		return nil
	}
	skeletons, err := decodeSkeletons(data, p.Rules)
	if err != nil {
		return err
	}
	file, err := skeletonfile.WriteMah(skeletons)
	o.Layouts = []string{userfile.Add(files, "skeletons.mah", file)}
	return err
}

// recallGame leaves out what is the default, or what the pack says itself.
func (o *LevelOptions) recallGame(p parameters, own pack.Pack) {
	if unasked, err := (Game{}).Rules(own.Rules, new(problem.Warnings)); err != nil || unasked != p.Rules {
		r := p.Rules
		if len(own.Rules) > 0 {
			r = r.WithDefaults() // A default too must outweigh the pack.
		}
		o.Game = Game{options.Unless(r.Match, 0), options.Unless(r.Tray, 0), options.Unless(r.Slots, 0), options.Unless(r.Rule, ""), options.Unless(r.Free, "")}
	}
	if other, _ := own.OtherMatch(p.match()); other != 0 {
		o.Match = new(p.match())
	}
	o.Player = options.Unless(cmp.Or(p.Player, mahjong.Casual), playerOf(own))
}
