package bingo

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// Decode reverses Encode. A card's check code shows whether its row was changed.
func (p *plan) Decode(batch jobs.Batch, file []byte) ([]jobs.Item, error) {
	_, rest := cutLine(file)
	items := make([]jobs.Item, batch.Count)
	for i := range items {
		var series sheets.Series
		for card := range series.Cards {
			var row []byte
			row, rest = cutLine(rest)
			err := parseRow(row, batch.First+i, card, &series)
			if err == nil && p.coder.Code(&series.Cards[card]) != series.Codes[card] {
				err = errors.New("its numbers do not match its check code")
			}
			if err != nil {
				return nil, fmt.Errorf("card %d: %w", cardNumber(batch.First+i, card), err)
			}
		}
		items[i] = series.Cards.Append(nil)
	}
	return items, nil
}
