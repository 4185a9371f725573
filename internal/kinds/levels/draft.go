package levels

import (
	"cmp"
	"context"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	p := parameters{Range: o.Range, Batch: o.Batch, Steps: o.Steps, Stray: o.Stray, Compare: o.Compare}
	if o.Pack == nil {
		p.Range = cmp.Or(o.Range, &options.Range{First: 1, Last: 1500})
	}
	if err := p.validate(); err != nil {
		return jobs.Draft{}, nil, err
	}
	inputs, warnings, err := readInputs(files, o.Pack, o.Layouts)
	if err != nil {
		return jobs.Draft{}, warnings, err
	}
	draft, err := options.NewDraft(p)
	draft.Inputs, draft.DefaultSeed = inputs, defaultSeed
	if o.Compare != "" {
		draft.Borrowed = map[jobs.InputName]jobs.StoredFile{earlierInput: {Order: o.Compare, Path: tableFile}}
	}
	return draft, warnings, err
}

var errPackAndLayouts = problem.Invalid("pack", "{pack} brings its own boards, so {layouts} would have no effect; use one of the two")

// readInputs takes the pack's path by pointer so that an empty one, as from a
// script's unset variable, is an error and not a sweep of other levels.
func readInputs(files fs.FS, packPath *string, layouts []string) (jobs.Inputs, problem.Warnings, error) {
	switch {
	case packPath != nil && len(layouts) > 0:
		return nil, nil, errPackAndLayouts
	case packPath != nil && *packPath == "":
		return nil, nil, problem.Invalid("pack", "the name is empty; give a file")
	case slices.Contains(layouts, ""):
		return nil, nil, problem.Invalid("layouts", "the name is empty; give a file or a folder")
	case packPath != nil:
		text, _, err := pack.Read(files, *packPath)
		return jobs.Inputs{packInput: []byte(text)}, nil, problem.About("pack", err)
	case len(layouts) > 0:
		skeletons, warnings, err := ReadSkeletons(files, layouts)
		if err != nil {
			return nil, warnings, problem.About("layouts", err)
		}
		data, err := encodeSkeletons(skeletons)
		return jobs.Inputs{skeletonsInput: data}, warnings, err
	}
	return jobs.Inputs{}, nil, nil
}
