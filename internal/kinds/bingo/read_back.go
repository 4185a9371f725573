package bingo

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/bingo/paper"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// onPaper says what the order's PDFs should show. It passes on the user's settings
// alone, and nothing that the renderer has worked out from them.
func (s *spec) onPaper() *paper.Order {
	return &paper.Order{
		Name: string(s.order.Name), Date: s.order.Date,
		Grid:    paper.Grid{Cards: s.CardsPerPiece(), Rows: s.Variant().Rows(), Columns: s.Variant().Columns()},
		Serials: s.run.Serials, PerFile: s.run.PerFile, PerSheet: s.SeriesPerSheet, Games: s.Games(), FirstSerial: s.FirstSerial,
		Imposed: s.SeriesPerSheet > 1 || s.CutSize != render.Paper{}, CutAndStack: s.CutAndStack,
		Width: s.Paper.Width.In(render.Pt), Height: s.Paper.Height.In(render.Pt),
		Language: string(s.Language), Title: s.Title, Price: s.Price, Footer: s.Footer, Barcode: s.Barcode, Proof: s.Proof,
	}
}

// pieces gives the checker the cards of each piece of a batch.
func (s *spec) pieces(faces []bingo.Face) func(index int, cards []paper.Card) error {
	return func(index int, cards []paper.Card) error {
		for i := range cards {
			card, face := &cards[i], &faces[index*len(cards)+i]
			card.Squares, card.Code = card.Squares[:0], append(card.Code[:0], face.Code[:]...)
			for _, ball := range face.Squares[:s.csv.squares()] {
				card.Squares = append(card.Squares, uint8(ball))
			}
		}
		return nil
	}
}

func (s *spec) checkPacking(ctx context.Context, pdf []byte, duplicates int) error {
	return s.onPaper().CheckPacking(ctx, pdf, paper.Packing{
		Rules: string(s.Rules), Paper: s.Paper.String(),
		UniqueLines: s.Unique == uniqueLines, Registry: string(s.order.Registry), Duplicates: duplicates,
	})
}

// CheckPDF implements [orders.PDFChecker].
func (p *plan) CheckPDF(ctx context.Context, batch jobs.Batch, pdf []byte, coverage orders.Coverage) error {
	if err := p.checkBatchSize(batch); err != nil {
		return err
	}
	faces, err := p.faces(batch.Items)
	if err != nil {
		return err
	}
	_, err = p.onPaper().CheckSheets(ctx, batch.Index, pdf, p.pieces(faces), coverage)
	return err
}

// CheckFinal implements [orders.FinalChecker]. A packing list is short, so it is
// always read whole.
func (p *plan) CheckFinal(ctx context.Context, batches []jobs.Batch, file string, data []byte, _ orders.Coverage) error {
	if file != PackingFile {
		return fmt.Errorf("a bingo order has no file %q", file)
	}
	return p.checkPacking(ctx, data, countDuplicates(batches))
}

// auditSheets compares every page of a batch's PDF with its cards, and returns
// the number of pages.
func (o *storedOrder) auditSheets(ctx context.Context, batch int, faces []bingo.Face) (pages int, err error) {
	err = o.files.Check(ctx, jobs.BatchFile(batch, "pdf"), func(pdf []byte) (err error) {
		pages, err = o.onPaper().CheckSheets(ctx, batch, pdf, o.pieces(faces), orders.AllPages)
		return err
	})
	return pages, err
}

func (o *storedOrder) auditPacking(ctx context.Context) error {
	if o.Proof {
		return nil
	}
	manifest, err := o.files.Manifest(ctx)
	if err != nil {
		return err
	}
	return o.files.Check(ctx, PackingFile, func(pdf []byte) error { return o.checkPacking(ctx, pdf, manifest.Duplicates) })
}
