package bingo

import (
	"context"
	"errors"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// maxCardsPerPDF keeps a PDF with barcodes well inside [jobs.MaxPayload].
var maxCardsPerPDF = batchLimit.Max * bingo.CardsPerSeries

func (s *spec) newPrinter(d *design) (*sheets.Printer, error) {
	run := s.run
	if perPiece := s.CardsPerPiece(); min(run.PerFile, run.Serials)*s.Games()*perPiece > maxCardsPerPDF {
		return nil, problem.Invalid("batch", "a PDF holds up to %s cards; with %d on a piece, use up to %d", phrase.Grouped(maxCardsPerPDF), perPiece, maxCardsPerPDF/perPiece)
	}
	run.Logo, run.Font = d.logo, d.font
	run.Artwork, run.Cover, run.Back = d.sides[artworkInput], d.sides[coverInput], d.sides[backInput]
	printer, err := sheets.NewPrinter(run)
	if wrong, ok := errors.AsType[*sheets.SettingError](err); ok {
		return nil, problem.In(problem.Option(wrong.Setting), wrong.Err)
	}
	return printer, err
}

// proofCards returns the number of cards that a proof shows.
func (s *spec) proofCards() int {
	_, cards := s.run.ProofSize()
	return cards
}

func (s *spec) proofSummary() string {
	shown := "the first sheet"
	if s.WholeProof {
		shown += " of each game"
	}
	return "This is a proof of " + shown + ". Its cards are not for play, and no registry holds them."
}

func (p *plan) Render(ctx context.Context, batch jobs.Batch) ([]byte, error) {
	if err := p.checkBatchSize(batch); err != nil {
		return nil, jobs.Final(err)
	}
	pdf, err := p.print(ctx, batch, p.newItemReader(batch.Items))
	if err != nil && ctx.Err() == nil {
		return nil, jobs.Final(err) // as when a picture's pixels are damaged
	}
	return pdf, err
}

func (p *plan) print(ctx context.Context, batch jobs.Batch, cards *itemReader) ([]byte, error) {
	if p.Proof {
		// The sheets are numbered as the real ones will be.
		shown, _ := p.run.ProofSize()
		next := -1
		return p.printer.PrintFaces(ctx, shown.All(), func(int) (bingo.Face, error) {
			next++
			face := cards.face(next)
			return *face, cards.err
		})
	}
	first := p.firstCardOf(batch)
	return p.printer.PrintFaces(ctx, p.run.File(batch.Index).Sheets.All(), func(card int) (bingo.Face, error) {
		face := cards.face(card - first)
		return *face, cards.err
	})
}
