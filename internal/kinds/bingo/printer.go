package bingo

import (
	"context"
	"errors"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

const logoInput jobs.InputName = "logo"

func (s *spec) newPrinter(inputs jobs.Inputs) (*sheets.Printer, error) {
	run := s.run
	if file, ok := inputs[logoInput]; ok {
		var err error
		if run.Logo, err = render.ParseLogo(file); err != nil {
			return nil, problem.In("logo", err)
		}
	}
	printer, err := sheets.NewPrinter(run)
	if wrong, ok := errors.AsType[*sheets.SettingError](err); ok {
		return nil, problem.In(problem.Option(wrong.Setting), wrong.Err)
	}
	return printer, err
}

// proofCards returns the number of cards that a proof shows: those of one sheet.
func (s *spec) proofCards() int {
	return min(min(s.SeriesPerSheet, s.run.PerFile)*s.CardsPerPiece(), s.run.Cards)
}

func (p *plan) Render(ctx context.Context, batch jobs.Batch) ([]byte, error) {
	if err := p.checkBatchSize(batch); err != nil {
		return nil, jobs.Final(err)
	}
	faces, err := p.faces(batch.Items)
	if err != nil {
		return nil, jobs.Final(err)
	}
	if p.Proof {
		// The sheet is numbered as the real first sheet will be.
		next := -1
		return p.printer.PrintFaces(ctx, sheets.Range{First: 1, Last: 1}.All(), func(int) (bingo.Face, error) {
			next++
			return faces[next], nil
		})
	}
	first := p.firstCardOf(batch)
	return p.printer.PrintFaces(ctx, p.run.File(batch.Index).Sheets.All(), func(card int) (bingo.Face, error) {
		return faces[card-first], nil
	})
}
