package levels

import (
	"cmp"
	"context"
	"io/fs"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// Draft implements [options.Set].
func (o *Options) Draft(_ context.Context, files fs.FS) (jobs.Draft, problem.Warnings, error) {
	d := drafter{files: files, parameters: parameters{
		Range: *cmp.Or(o.Range, new(options.Ranges)), Batch: o.Batch, Steps: o.Steps, Stray: o.Stray, Compare: o.Compare, FailOn: parseFindings(o.FailOn),
	}}
	if o.PackFormat != arraysFormat {
		d.PackFormat = o.PackFormat
	}
	var err error
	if d.Redeal, err = parseRedeal(o.Redeal); err != nil {
		return jobs.Draft{}, nil, err
	}
	if err := d.validate(); err != nil {
		return jobs.Draft{}, nil, err
	}
	if err := d.read(o.LevelOptions); err != nil {
		return jobs.Draft{}, d.warnings, err
	}
	d.warnOfIdleOptions()

	draft, err := options.NewDraft(d.parameters)
	draft.Inputs, draft.DefaultSeed = d.inputs, defaultSeed
	if d.extended || len(d.Range) > 1 {
		draft.Engine = max(draft.Engine, extendedEngine)
	}
	if o.Compare != "" {
		draft.Borrowed = map[jobs.InputName]jobs.StoredFile{earlierInput: {Order: o.Compare, Path: tableFile}}
	}
	return draft, d.warnings, err
}
