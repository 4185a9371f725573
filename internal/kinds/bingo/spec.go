package bingo

import (
	"errors"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// A spec is an order with its parameters read and checked. It tells where every
// card is without reading the logo or laying out a sheet.
type spec struct {
	parameters
	order jobs.Order
	run   sheets.Run
}

func readSpec(order jobs.Order) (*spec, error) {
	p, err := jobs.Parameters[parameters](order)
	if err != nil {
		return nil, err
	}
	if err := p.validate(); err != nil {
		return nil, err
	}
	return &spec{p, order, sheets.Run{
		Design: p.Design, Order: string(order.Name), Date: order.Date,
		// A book is never split between files.
		Serials: p.Series, PerFile: max(1, p.Batch/p.Games()),
	}}, nil
}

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

// count returns the number of series that are stored. A proof has only those of
// its one sheet.
func (s *spec) count() int {
	if s.Proof {
		return min(s.SeriesPerSheet, s.run.File(1).Serials.Len())
	}
	return s.Series * s.Games()
}

// batchSize returns the number of series in every batch but the last.
func (s *spec) batchSize() int { return s.run.PerFile * s.Games() }

// batchOf returns the batch that holds a series.
func (s *spec) batchOf(series int) int { return (series-1)/s.batchSize() + 1 }

func (s *spec) batches() int { return s.batchOf(s.count()) }

// seriesIn returns the numbers of a batch's series.
func (s *spec) seriesIn(batch int) sheets.Range {
	return sheets.Range{First: (batch-1)*s.batchSize() + 1, Last: min(batch*s.batchSize(), s.count())}
}
