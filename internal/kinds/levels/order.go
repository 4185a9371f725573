package levels

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
)

// orderCommand is "producer levels".
type orderCommand struct {
	Range   *span     `placeholder:"1-1500" help:"Levels to sweep, up to 50,000 of them. With --pack, all of it by default."`
	Pack    *string   `placeholder:"FILE" help:"Sweep your own boards, with or without solutions, and make none."`
	Layouts []string  `sep:"none" placeholder:"PATH" help:"Deal on the skeletons in this KMahjongg, Kyodai, xmahjongg, GNOME or mah file, or folder of them, and not on the built-in ones. May be repeated."`
	Compare jobs.Name `placeholder:"ORDER" help:"List the levels whose board, verdict or difficulty changed since the sweep with this name, in the same storage."`
	Batch   int       `default:"50" help:"Levels in each job and batch file."`
	Steps   int       `default:"1000000" help:"Most steps in one search. A level that needs more is undecided."`
	Stray   int       `default:"15" help:"Flag a level whose win rate is more than this many points from the mean of its neighbours."`
}

func (*orderCommand) Help() string {
	return `A level is solved when an order that uses two tray slots passes an independent check, and a virtual player clears it with four. Any other verdict makes the exit status 1. The sweep leaves pack.jsonl, levels.csv, junit.xml and report.pdf. Without --seed the levels are the same on every run.

Examples:

	producer levels --range 1-1500 --order monday
	producer levels --range 1-1500 --layouts designs/ --compare monday
	producer levels --pack release.jsonl`
}

var errPackAndLayouts = errors.New("--pack brings its own boards, so --layouts would have no effect; use one of the two")

func (c *orderCommand) Draft(ctx context.Context) (draft jobs.Draft, err error) {
	p := parameters{Range: c.Range, Batch: c.Batch, Steps: c.Steps, Stray: c.Stray, Compare: c.Compare}
	if err := p.validate(); err != nil {
		return draft, err
	}
	if draft.Inputs, err = readInputs(ctx, c.Pack, c.Layouts); err != nil {
		return draft, err
	}
	if c.Pack == nil {
		p.Range = cmp.Or(c.Range, &span{1, 1500})
	}
	if c.Compare != "" {
		draft.Borrowed = map[jobs.InputName]jobs.StoredFile{earlierInput: {Order: c.Compare, Path: tableFile}}
	}
	draft.DefaultSeed = defaultSeed
	draft.Parameters, err = json.Marshal(p)
	return draft, err
}

// readInputs takes the pack's path by pointer so that an empty one, as from a
// script's unset variable, is an error and not a sweep of other levels.
func readInputs(ctx context.Context, packPath *string, layouts []string) (jobs.Inputs, error) {
	switch {
	case packPath != nil && len(layouts) > 0:
		return nil, errPackAndLayouts
	case packPath != nil && *packPath == "":
		return nil, errors.New("--pack: the name is empty; give a file")
	case slices.Contains(layouts, ""):
		return nil, errors.New("--layouts: the name is empty; give a file or a folder")
	case packPath != nil:
		text, _, err := pack.Read(userfile.Disk, *packPath)
		return jobs.Inputs{packInput: []byte(text)}, err
	case len(layouts) > 0:
		skeletons, err := readLayouts(ctx, layouts)
		if err != nil {
			return nil, err
		}
		data, err := encodeSkeletons(skeletons)
		return jobs.Inputs{skeletonsInput: data}, err
	}
	return jobs.Inputs{}, nil
}
