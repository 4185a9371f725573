package levels

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

// A plan carries out a sweep. An item is a level's line in the pack it writes.
type plan struct {
	parameters
	order  jobs.Order
	source source
	// earlier is the sweep to compare with. A producer does not have it.
	earlier map[int]comparedCells
	// measured remembers each level as it came, by index, for the redealing of its
	// neighbours in other batches. One that is not solved has zero measures.
	measured []atomic.Pointer[measures]
	efforts  *effortCache
	// planBytes is the size of the input [planInput].
	planBytes int
}

func newPlan(order jobs.Order, inputs jobs.Inputs) (p *plan, err error) {
	p = &plan{order: order, planBytes: len(inputs[planInput])}
	if p.parameters, err = parametersOf(order); err != nil {
		return nil, err
	}
	p.efforts = effortCacheFor(order.Name, p.Rules)
	if p.source, err = newSource(p.parameters, order.Seed, inputs); err != nil {
		return nil, err
	}
	if unswept := p.Redeal.Levels.Without(options.RangesOf(p.source.numbers())); unswept != nil {
		return nil, problem.Invalid("redeal", "the sweep has no level %.80s; name only levels that it has", unswept)
	}
	p.measured = make([]atomic.Pointer[measures], len(p.source.numbers()))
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
	if p.extended {
		files = append(files, outliersFile)
	}
	if p.PackFormat == objectsFormat {
		files = append(files, objectsFile)
	}
	count := len(p.source.numbers())
	return jobs.Shape{
		Sizes: jobs.Split(count, p.Batch), Unit: phrase.Noun(count, "level"), DataExtension: dataExtension,
		Uniqueness: "levels", FinishNeedsItems: true, FinalFiles: files,
	}
}

// indexes returns where a batch starts and ends in the source.
func (p *plan) indexes(place jobs.Place) (start, end int) {
	start = (place.Batch - 1) * p.Batch
	return start, min(start+p.Batch, len(p.source.numbers()))
}

func (p *plan) Make(ctx context.Context, place jobs.Place) (_ []jobs.Item, err error) {
	start, end := p.indexes(place)
	levels := make([]judged, end-start)
	for i := range levels {
		if levels[i], err = p.judgeAt(ctx, start+i); err != nil {
			return nil, err
		}
	}
	items := make([]jobs.Item, len(levels))
	for i, level := range levels {
		line, err := p.redealIfChosen(ctx, start+i, level)
		if err != nil {
			return nil, err
		}
		line.PackKeys = p.packKeysAt(start + i)
		if items[i], err = line.Marshal(); err != nil {
			return nil, err
		}
	}
	return items, nil
}

// packKeysAt returns the keys of the pack's wrapper, which the first line carries.
func (p *plan) packKeysAt(index int) pack.Keys {
	if index > 0 {
		return nil
	}
	return p.source.origin().Keys
}

// A judged level has been through the gate.
type judged struct {
	candidate
	line pack.Line
}

func (p *plan) judgeAt(ctx context.Context, index int) (judged, error) {
	c, err := p.source.level(p.source.numbers()[index])
	if err != nil {
		return judged{}, jobs.Final(err)
	}
	level, err := p.judge(ctx, c)
	if err != nil {
		return judged{}, err
	}
	var m measures
	if level.line.Verdict == mahjong.Solved {
		m = measuresOf(level.line)
	}
	p.measured[index].Store(&m)
	return level, nil
}

func (p *plan) judge(ctx context.Context, c candidate) (judged, error) {
	if err := ctx.Err(); err != nil {
		return judged{}, err
	}
	var result gate.Result
	var err error
	if c.fault != nil {
		result = gate.Refuse(c.Level, c.fault)
	} else if result, err = (gate.Options{Player: p.Player, Steps: p.Steps}).Judge(ctx, c.Level); err != nil {
		return judged{}, err
	}
	result.Player = p.Player // An invalid level has none of its own.
	line := c.lineOf(result)
	if !p.Redeal.isZero() {
		err = measureEffort(&line)
	}
	return judged{c, line}, err
}

func (p *plan) Check(place jobs.Place, candidates []jobs.Item) ([][]jobs.Key, error) {
	start, end := p.indexes(place)
	if start < 0 || len(candidates) != end-start {
		return nil, fmt.Errorf("batch %d came with %d levels and takes %d", place.Batch, len(candidates), end-start)
	}
	for i, item := range candidates {
		if err := p.checkItem(start+i, item); err != nil {
			return nil, fmt.Errorf("level %d: %w", p.source.numbers()[start+i], err)
		}
	}
	return nil, nil
}

func (p *plan) checkItem(index int, item jobs.Item) error {
	switch line, err := p.readItem(item); {
	case err != nil:
		return err
	case line.Number != p.source.numbers()[index]:
		return fmt.Errorf("level %d is in its place", line.Number)
	case !slices.Equal(line.PackKeys, p.packKeysAt(index)):
		return errors.New("the keys of the pack's wrapper are not the pack's")
	default:
		return p.source.checkMatches(line)
	}
}

func (p *plan) Encode(batch jobs.Batch) ([]byte, error) { return joinLines(batch.Items), nil }

func joinLines(items []jobs.Item) []byte {
	size := len(items)
	for _, item := range items {
		size += len(item)
	}
	data := make([]byte, 0, size)
	for _, item := range items {
		data = append(append(data, item...), '\n')
	}
	return data
}

func (p *plan) Render(context.Context, jobs.Batch) ([]byte, error) {
	return nil, jobs.Final(errors.New("a sweep prints one report, and no batches"))
}
