package bingo

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Decode reverses Encode. A card's check code shows whether its row was changed.
func (p *plan) Decode(batch jobs.Batch, file []byte) ([]jobs.Item, error) {
	_, rest := cutLine(file)
	items, first := make([]jobs.Item, batch.Count), p.firstCardOf(batch)
	for i := range batch.Count * p.perSeries() {
		var row []byte
		var face bingo.Face
		row, rest = cutLine(rest)
		err := p.csv.parseRow(row, first+i, &face)
		if err == nil && p.coder.CodeOf(&face.Squares) != face.Code {
			err = errors.New("its numbers do not match its check code")
		}
		if err != nil {
			return nil, fmt.Errorf("card %d: %w", p.csv.printed(first+i), err)
		}
		item := &items[i/p.perSeries()]
		*item = face.Squares.AppendNumbers(*item)
	}
	return items, nil
}
