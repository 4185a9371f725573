package levels

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	p := parameters{Range: o.Range, Batch: o.Batch, Steps: o.Steps, Stray: o.Stray, Compare: o.Compare}
	if len(o.Pack) == 0 {
		p.Range = cmp.Or(o.Range, &options.Range{First: 1, Last: 1500})
	}
	if err := p.validate(); err != nil {
		return jobs.Draft{}, nil, err
	}
	brought, err := readBoards(files, o.Pack, o.Layouts)
	if err != nil {
		return jobs.Draft{}, brought.warnings, err
	}
	switch gaps := gapsIn(brought.numbers, o.Range); {
	case len(gaps) > 0 && o.Range != nil:
		p.Gaps = true
	case len(gaps) > 0:
		brought.warnings.Add("pack", "", "it skips some level numbers, the first being %v; give {range} to have missing levels fail", gaps[0])
	}
	draft, err := options.NewDraft(p)
	draft.Inputs, draft.DefaultSeed = brought.inputs, defaultSeed
	if o.Compare != "" {
		draft.Borrowed = map[jobs.InputName]jobs.StoredFile{earlierInput: {Order: o.Compare, Path: tableFile}}
	}
	return draft, brought.warnings, err
}

var errPackAndLayouts = problem.Invalid("pack", "{pack} brings its own boards, so {layouts} would have no effect; use one of the two")

// userBoards is what a user brings in place of the built-in skeletons.
type userBoards struct {
	inputs jobs.Inputs
	// numbers are those of a pack's levels, sorted.
	numbers  []int
	warnings problem.Warnings
}

// readBoards refuses an empty path, as from a script's unset variable, which must
// not give a sweep of other levels.
func readBoards(files fs.FS, packs, layouts []string) (b userBoards, err error) {
	b.inputs = jobs.Inputs{}
	switch {
	case len(packs) > 0 && len(layouts) > 0:
		return b, errPackAndLayouts
	case slices.Contains(packs, ""):
		return b, problem.Invalid("pack", "the name is empty; give a file")
	case slices.Contains(layouts, ""):
		return b, problem.Invalid("layouts", "the name is empty; give a file or a folder")
	case len(packs) > 0:
		read, err := pack.Read(files, pack.Halves, packs...)
		for _, entry := range read.Entries {
			b.numbers = append(b.numbers, entry.Number)
		}
		slices.Sort(b.numbers)
		b.inputs[packInput], b.warnings = []byte(read.Text), read.Warnings
		return b, problem.About("pack", err)
	case len(layouts) > 0:
		var skeletons []*mahjong.Skeleton
		if skeletons, b.warnings, err = skeletonfile.ReadAll(files, layouts, mahjong.Rules{}); err != nil {
			return b, problem.About("layouts", err)
		}
		b.inputs[skeletonsInput], err = encodeSkeletons(skeletons)
	}
	return b, err
}

// gapsIn returns what sorted level numbers lack of a range, or without one, what
// they lack between their ends. No numbers have no gaps.
func gapsIn(numbers []int, asked *options.Range) (gaps []options.Range) {
	if len(numbers) == 0 {
		return nil
	}
	within := *cmp.Or(asked, &options.Range{First: numbers[0], Last: numbers[len(numbers)-1]})
	next := within.First
	for _, number := range append(slices.Clip(numbers), within.Last+1) {
		if number = min(number, within.Last+1); number > next {
			gaps = append(gaps, options.Range{First: next, Last: number - 1})
		}
		next = max(next, number+1)
	}
	return gaps
}
