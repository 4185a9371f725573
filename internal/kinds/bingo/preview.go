package bingo

import (
	"context"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Preview implements [kinds.Previewer]. Cards that come with the order may be in play,
// so samples take their place.
func (p *plan) Preview(ctx context.Context) ([][]byte, error) {
	if p.DataOnly {
		return nil, nil
	}
	if p.Supplied() {
		return p.previewSamples(ctx)
	}
	items, err := p.Make(ctx, jobs.Place{Batch: 1})
	if err != nil {
		return nil, err
	}
	shown, cards := 0, p.newItemReader(items)
	return p.printer.OpeningSVG(ctx, func(card int) (bingo.Face, error) {
		if shown++; p.Proof {
			card = shown // A proof has only the cards that it shows.
		}
		face := cards.face(card - 1)
		return *face, cards.err
	})
}

func (p *plan) previewSamples(ctx context.Context) ([][]byte, error) {
	// The order's own game may be one of loose cards, which cannot be made.
	g, perSeries := game.New(game.Options{Variant: p.Variant(), Options: p.Options}), p.Variant().CardsPerSeries()
	count := ceilDiv(p.CardsPerPiece()*p.SeriesPerSheet, perSeries)
	_, appendNext, err := g.Candidates(game.Request{Seed: "samples", Purpose: "bingo preview", Place: jobs.Place{Batch: 1}, Count: count, Full: count})
	if err != nil {
		return nil, err
	}
	var left []bingo.Face
	return p.printer.OpeningSVG(ctx, func(int) (face bingo.Face, err error) {
		if len(left) == 0 {
			left = make([]bingo.Face, perSeries)
			err = g.Parse(appendNext(nil), left)
		}
		face, left = left[0], left[1:]
		face.Code = p.coder.CodeOf(&face.Squares)
		return face, err
	})
}
