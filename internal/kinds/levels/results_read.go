package levels

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// ReadResults reads a complete sweep, from files that must match their checksums. It
// plays no games, and takes the outliers from outliers.csv where the sweep has that.
func ReadResults(ctx context.Context, order *orders.Order) (*Results, error) {
	order, manifest, err := verifying(ctx, order)
	if err != nil {
		return nil, err
	}
	lines, err := readLinesAs(ctx, order, func(line pack.Line) pack.Line { return line.Outline(nil) })
	if err != nil {
		return nil, err
	}
	p := &plan{order: order.Order}
	if p.parameters, err = parametersOf(order.Order); err != nil {
		return nil, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
	}
	if p.earlier, err = readEarlier(ctx, *order); err != nil {
		return nil, err
	}
	sweep, changes := p.findingsOf(lines)
	if slices.ContainsFunc(manifest.Files, func(f jobs.File) bool { return f.Path == outliersFile }) {
		if err := order.Check(ctx, outliersFile, func(file []byte) error { return setStrays(sweep.Levels, file) }); err != nil {
			return nil, err
		}
	}
	results := p.resultsOf(sweep, lines)
	if results.order = order; p.earlier != nil {
		results.Compared = comparisonOf(p.Compare, changes)
	}
	return results, nil
}

func verifying(ctx context.Context, order *orders.Order) (*orders.Order, jobs.Manifest, error) {
	manifest, err := order.Manifest(ctx)
	if err == nil {
		order, err = order.Verifying(ctx, manifest)
	}
	return order, manifest, err
}

// readEarlier returns nil if the order names no sweep to compare with. It leaves the
// other inputs unread, since a pack may be large.
func readEarlier(ctx context.Context, order orders.Order) (map[int]comparedCells, error) {
	digest, compares := order.Inputs[earlierInput]
	if !compares {
		return nil, nil
	}
	order.Inputs = map[jobs.InputName]jobs.Digest{earlierInput: digest}
	inputs, err := order.ReadInputs(ctx)
	if err != nil {
		return nil, err
	}
	return readTable(inputs[earlierInput])
}

// readLinesAs reads a sweep's pack, and keeps what keep returns of each line.
func readLinesAs(ctx context.Context, order *orders.Order, keep func(pack.Line) pack.Line) ([]pack.Line, error) {
	if order.Kind != kindName {
		return nil, problem.BadInput(fmt.Errorf("%s: this is a %q order, which has no levels", order.Locate(jobs.OrderFile), order.Kind))
	}
	file, err := order.Read(ctx, packFile)
	if err != nil {
		return nil, err
	}
	texts := slices.Collect(bytes.Lines(file))
	lines, faults := make([]pack.Line, len(texts)), make([]error, len(texts))
	// Every line is read, so that the fault named is always the first.
	err = inParallel(ctx, len(texts), func(i int) error {
		if line, err := pack.ParseLine(texts[i]); err != nil {
			faults[i] = fmt.Errorf("%s:%d: %w", order.Locate(packFile), i+1, err)
		} else {
			lines[i] = keep(line)
		}
		return nil
	})
	return lines, cmp.Or(err, cmp.Or(faults...))
}

// readLines reads a sweep's pack.
func readLines(ctx context.Context, order *orders.Order) ([]pack.Line, error) {
	return readLinesAs(ctx, order, func(line pack.Line) pack.Line { return line })
}
