package bingo

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"

	"github.com/tirada/tirada/internal/kinds/bingo/paper"
	"github.com/tirada/tirada/internal/kinds/pdfread"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// onPaper says what the order's PDFs should show. It passes on the user's settings
// alone, and nothing that the renderer has worked out from them.
func (s *spec) onPaper() *paper.Order {
	game, imposed := s.Variant(), s.SeriesPerSheet > 1 || s.CutSize != render.Paper{}
	o := &paper.Order{
		Name: string(s.order.Name), Date: s.order.Date,
		Game:  paper.Game{Balls: int(game), Rows: game.Rows(), Columns: game.Columns(), Series: game.CardsPerSeries()},
		Cards: s.run.Cards, On: s.CardsPerPiece(), Loose: s.Loose, PerFile: s.run.PerFile, PerSheet: s.SeriesPerSheet,
		FirstSerial: s.FirstSerial, FirstCard: max(1, s.FirstCard),
		Numbered: imposed && (s.Margin == nil || *s.Margin >= 7*render.Millimetre), CutAndStack: s.CutAndStack,
		Sheet: inPoints(s.Paper), Customer: s.customerDesign(),
		Bold:     cmp.Or(s.Style, usualStyle(game)) == sheets.Bold,
		Language: string(s.Language), Title: s.Title, Price: s.Price, Footer: s.Footer, Set: s.Set, Maker: s.Maker,
		Barcode: s.Barcode, Proof: s.Proof, WholeProof: s.WholeProof,
	}
	for _, colour := range s.Colours {
		o.Colours = append(o.Colours, colour.String())
	}
	return o
}

// customerDesign needs only the digests of the order's inputs, and not the files.
func (s *spec) customerDesign() paper.Customer {
	source := func(input jobs.InputName) *pdfread.Source {
		digest, ok := s.order.Inputs[input]
		if !ok {
			return nil
		}
		var source pdfread.Source
		decoded, _ := hex.DecodeString(string(digest)) // a damaged digest matches no artwork
		copy(source[:], decoded)
		return &source
	}
	area := render.Rect(s.CardArea)
	return paper.Customer{
		Front: source(artworkInput), Cover: source(coverInput), Back: source(backInput), OwnFont: source(fontInput) != nil,
		Piece: inPoints(cmp.Or(s.CutSize, s.Paper)), FlipShortEdge: s.FlipShortEdge,
		CardArea: pdfread.Rect{
			Min: inPoints(render.Paper{Width: area.X, Height: -area.Bottom()}),
			Max: inPoints(render.Paper{Width: area.Right(), Height: -area.Y}),
		},
	}
}

func inPoints(size render.Paper) pdfread.Point {
	return pdfread.Point{X: size.Width.In(render.Pt), Y: size.Height.In(render.Pt)}
}

// cardSource gives the checker the cards of a batch.
func (s *spec) cardSource(faceAt func(index int) *bingo.Face) paper.Source {
	return func(index int, card *paper.Card) {
		face := faceAt(index)
		card.Squares, card.Code = card.Squares[:0], append(card.Code[:0], face.Code[:]...)
		for _, ball := range face.Squares[:s.csv.squares()] {
			card.Squares = append(card.Squares, uint8(ball))
		}
	}
}

func (s *spec) checkPacking(ctx context.Context, pdf []byte, duplicates int) error {
	return s.onPaper().CheckPacking(ctx, pdf, paper.Packing{
		Rules: string(s.Rules), Paper: s.Paper.String(),
		UniqueLines: s.Unique == uniqueLines, Registry: string(s.order.Registry), Duplicates: duplicates,
		ReissueOf: s.reissueOf(), ImportedFrom: s.importedFrom(),
	})
}

// CheckPDF implements [orders.PDFChecker].
func (p *plan) CheckPDF(ctx context.Context, batch jobs.Batch, pdf []byte, coverage orders.Coverage) error {
	if err := p.checkBatchSize(batch); err != nil {
		return err
	}
	cards := p.newItemReader(batch.Items)
	_, err := p.onPaper().CheckSheets(ctx, batch.Index, pdf, p.cardSource(cards.face), coverage)
	return cmp.Or(cards.err, err)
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
// the number of sheets.
func (o *storedOrder) auditSheets(ctx context.Context, batch int, faces []bingo.Face) (pages int, err error) {
	err = o.files.Check(ctx, jobs.BatchFile(batch, "pdf"), func(pdf []byte) (err error) {
		pages, err = o.onPaper().CheckSheets(ctx, batch, pdf, o.cardSource(func(index int) *bingo.Face { return &faces[index] }), orders.AllPages)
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
