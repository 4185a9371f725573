package bingo

import (
	"context"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Preview implements [kinds.Previewer]. A reissue shows sample cards, since its own are
// in play.
func (p *plan) Preview(ctx context.Context) ([][]byte, error) {
	if p.DataOnly {
		return nil, nil
	}
	makeItems := p.Make
	if p.Reissue != nil {
		makeItems = p.generate
	}
	items, err := makeItems(ctx, jobs.Place{Batch: 1})
	if err != nil {
		return nil, err
	}
	shown := 0
	return p.printer.OpeningSVG(ctx, func(card int) (bingo.Face, error) {
		if shown++; p.Proof {
			card = shown // A proof has only the cards that it shows.
		}
		faces, err := p.faces(items[(card-1)/p.perSeries():][:1])
		if err != nil {
			return bingo.Face{}, err
		}
		return faces[(card-1)%p.perSeries()], nil
	})
}
