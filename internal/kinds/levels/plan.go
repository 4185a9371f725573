package levels

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// A plan carries out a sweep. An item is a level's line in the pack it writes.
type plan struct {
	parameters
	order  jobs.Order
	source source
	// earlier is the sweep to compare with. A producer does not have it.
	earlier map[int]comparedCells
}

func newPlan(order jobs.Order, inputs jobs.Inputs) (p *plan, err error) {
	p = &plan{order: order}
	if p.parameters, err = jobs.Parameters[parameters](order); err != nil {
		return nil, err
	}
	if err := p.validate(); err != nil {
		return nil, err
	}
	if p.source, err = newSource(p.parameters, order.Seed, inputs); err != nil {
		return nil, err
	}
	if table, found := inputs[earlierInput]; found {
		if p.earlier, err = readTable(table); err != nil {
			return nil, problem.Invalid("compare", "%s of order %s: %w", tableFile, p.Compare, err)
		}
	}
	return p, nil
}

func (p *plan) Shape() jobs.Shape {
	files := []string{packFile, tableFile, junitFile, reportFile}
	if p.Compare != "" {
		files = append(files, changesFile)
	}
	return jobs.Shape{
		Sizes: jobs.Split(p.source.count(), p.Batch), Unit: phrase.Noun(p.source.count(), "level"), DataExtension: dataExtension,
		Uniqueness: "levels", FinishNeedsItems: true, FinalFiles: files,
	}
}

// indexes returns where a batch starts and ends in the source.
func (p *plan) indexes(place jobs.Place) (start, end int) {
	start = (place.Batch - 1) * p.Batch
	return start, min(start+p.Batch, p.source.count())
}

func (p *plan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	var items []jobs.Item
	for index, end := p.indexes(place); index < end; index++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		result, err := p.judge(ctx, index)
		if err != nil {
			return nil, err
		}
		item, err := pack.Marshal(result)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func (p *plan) judge(ctx context.Context, index int) (gate.Result, error) {
	level, fault := p.source.level(index)
	if fault != nil {
		return gate.Refuse(level, fault), nil
	}
	return gate.Judge(ctx, level, p.Steps)
}

func (p *plan) Check(place jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	start, end := p.indexes(place)
	if start < 0 || len(candidates) != end-start {
		return nil, fmt.Errorf("batch %d came with %d levels and takes %d", place.Batch, len(candidates), end-start)
	}
	for i, item := range candidates {
		number := p.source.number(start + i)
		result, err := readItem(item)
		if err == nil && result.Number != number {
			err = fmt.Errorf("level %d is in its place", result.Number)
		}
		if err == nil {
			err = p.source.checkMatches(start+i, result)
		}
		if err != nil {
			return nil, fmt.Errorf("level %d: %w", number, err)
		}
	}
	return nil, nil
}

// readItem decodes a line that a sweep wrote, and checks what it claims. With an
// error comes the level's number, if it has one.
func readItem(item []byte) (gate.Result, error) {
	result, err := pack.Unmarshal(item)
	if err != nil {
		return result, err
	}
	// Any other spelling could mean something else to another reader.
	if again, err := pack.Marshal(result); err != nil || !bytes.Equal(again, item) {
		return result, errors.New("the line is not as a sweep writes it")
	}
	return result, checkResult(result)
}

func (p *plan) Encode(batch jobs.Batch) ([]byte, error) { return appendLines(nil, batch.Items), nil }

func appendLines(data []byte, items []jobs.Item) []byte {
	for _, item := range items {
		data = append(append(data, item...), '\n')
	}
	return data
}

func (p *plan) Render(context.Context, jobs.Batch) ([]byte, error) {
	return nil, jobs.Final(errors.New("a sweep prints one report, and no batches"))
}

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	files := make(map[string][]byte)
	var results []gate.Result
	for _, batch := range batches {
		if err := ctx.Err(); err != nil {
			return jobs.Outcome{}, err
		}
		for _, item := range batch.Items {
			result, err := pack.Unmarshal(item)
			if err != nil {
				return jobs.Outcome{}, jobs.Final(fmt.Errorf("batch %d: %w", batch.Index, err))
			}
			results = append(results, result)
		}
		files[packFile] = appendLines(files[packFile], batch.Items)
	}
	if len(results) != p.source.count() {
		return jobs.Outcome{}, jobs.Final(fmt.Errorf("the sweep has %d levels and its batches hold %d", p.source.count(), len(results)))
	}
	sweep := p.sweepOf(results)

	if p.Compare != "" {
		if p.earlier == nil {
			return jobs.Outcome{}, jobs.Final(problem.Invalid("compare", "the order came without the %s of order %s", tableFile, p.Compare))
		}
		files[changesFile] = encodeChanges(compare(p.earlier, sweep.Levels, p.Range))
	}
	files[tableFile] = encodeTable(sweep.Levels)
	var err error
	if files[junitFile], err = encodeJUnit(sweep); err != nil {
		return jobs.Outcome{}, err
	}
	if files[reportFile], err = report.Render(ctx, sweep); err != nil {
		return jobs.Outcome{}, err
	}
	return jobs.Outcome{Files: files, Summary: summarise(sweep), Rejected: slices.ContainsFunc(sweep.Levels, hasFailed)}, nil
}

// sweepOf returns the struct of which the summary and the final files are views.
func (p *plan) sweepOf(results []gate.Result) report.Sweep {
	sweep := report.Sweep{Name: string(p.order.Name), Date: p.order.Date, Source: p.source.String()}
	for _, result := range results {
		sweep.Levels = append(sweep.Levels, report.Level{Result: result})
	}
	flagOutliers(sweep.Levels, p.Stray)
	if p.earlier != nil {
		sweep.Comparison = describeChanges(string(p.Compare), compare(p.earlier, sweep.Levels, p.Range))
	}
	return sweep
}
