package levels

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

var _ orders.FinalChecker = (*plan)(nil)

// CheckFinal implements [orders.FinalChecker].
func (p *plan) CheckFinal(ctx context.Context, batches []jobs.Batch, file string, data []byte, _ orders.Coverage) error {
	items := itemsOf(batches)
	if file == packFile {
		return checkPack(data, items)
	}
	lines, err := p.measuredLines(ctx, items)
	if err != nil {
		return err
	}
	facts := newSweepFacts(p.order, p.parameters, lines)
	facts.earlier = p.earlier
	return facts.checkFile(ctx, file, data)
}

// checkPack checks that a pack is the lines of the batches, and no more.
func checkPack(data []byte, lines []jobs.Item) error {
	for i, want := range lines {
		line, rest, isWhole := bytes.Cut(data, []byte("\n"))
		if !isWhole || !bytes.Equal(line, want) {
			result, _ := pack.ParseLine(want) // It has been read before.
			return fmt.Errorf("level %d, on line %d, is not as in its batch", result.Number, i+1)
		}
		data = rest
	}
	if len(data) > 0 {
		return errors.New("it has more levels than the batches")
	}
	return nil
}
