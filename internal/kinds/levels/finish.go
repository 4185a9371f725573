package levels

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	items := itemsOf(batches)
	lines, err := p.measuredLines(ctx, items)
	switch {
	case err != nil:
		return jobs.Outcome{}, err
	case len(lines) != len(p.source.numbers()):
		return jobs.Outcome{}, jobs.Final(fmt.Errorf("the sweep has %d levels and its batches hold %d", len(p.source.numbers()), len(lines)))
	case p.Compare != "" && p.earlier == nil:
		return jobs.Outcome{}, jobs.Final(problem.Invalid("compare", "the order came without the %s of order %s", tableFile, p.Compare))
	}
	sweep, changes := p.sweepOf(lines)

	files := map[string][]byte{tableFile: p.encodeTable(sweep.Levels, lines)}
	if p.Compare != "" {
		files[changesFile] = p.encodeChanges(changes)
	}
	if p.extended {
		files[outliersFile] = encodeOutliers(sweep.Levels)
	}
	if files[junitFile], err = p.encodeJUnit(sweep); err != nil {
		return jobs.Outcome{}, err
	}
	if files[reportFile], err = report.Render(ctx, sweep); err != nil {
		return jobs.Outcome{}, err
	}
	// The largest files come last, so that they are not held while the report is drawn.
	if p.PackFormat == objectsFormat {
		if files[objectsFile], err = pack.Objects(lines, p.source.origin(), p.Units); err != nil {
			return jobs.Outcome{}, err
		}
	}
	files[packFile] = joinLines(items)
	return jobs.Outcome{Files: files, Summary: p.summarise(sweep), Rejected: !sweep.Passed()}, nil
}

var _ orders.Supplementer = (*plan)(nil)

// Supplement makes outliers.csv for an order of engine 1, whose workers may not know
// that file.
func (p *plan) Supplement(ctx context.Context, batches []jobs.Batch) (map[string][]byte, string, error) {
	if p.extended {
		return nil, "", nil
	}
	lines, err := p.measuredLines(ctx, itemsOf(batches))
	if err != nil {
		return nil, "", err
	}
	sweep, _ := p.sweepOf(lines)
	return map[string][]byte{outliersFile: encodeOutliers(sweep.Levels)}, p.summariseEffort(sweep), nil
}

// measuredLines reads items, and gives them their means. It returns outlines.
func (p *plan) measuredLines(ctx context.Context, items []jobs.Item) ([]pack.Line, error) {
	lines := make([]pack.Line, len(items))
	return lines, inParallel(ctx, len(items), func(i int) error {
		line, err := pack.ParseLine(items[i])
		if err != nil {
			return jobs.Final(fmt.Errorf("line %d of the pack: %w", i+1, err))
		}
		err = p.efforts.measure(&line)
		lines[i] = line.Outline(items[i])
		return err
	})
}

func itemsOf(batches []jobs.Batch) (items []jobs.Item) {
	for _, batch := range batches {
		items = append(items, batch.Items...)
	}
	return items
}
