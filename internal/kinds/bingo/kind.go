// Package bingo ties the bingo engine and its sheets to the pipeline, and answers
// claims, reprints and audits from stored orders.
package bingo

import (
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

const kindName jobs.KindName = "bingo"

const (
	dataExtension = "csv"

	// PackingFile says what each of an order's PDFs holds.
	PackingFile = "packing.pdf"
)

// Kind is bingo as the pipeline sees it.
type Kind struct{}

// Name implements [jobs.Kind].
func (Kind) Name() jobs.KindName { return kindName }

// fallbackFontEngine is the first engine that prints from the fallback font.
const fallbackFontEngine = 2

// Engine implements [jobs.Kind].
func (Kind) Engine() int { return fallbackFontEngine }

// Plan implements [jobs.Kind].
func (Kind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	return newPlan(order, inputs)
}

func newPlan(order jobs.Order, inputs jobs.Inputs) (*plan, error) {
	s, err := readSpec(order)
	if err != nil {
		return nil, err
	}
	if s.Continues && !s.Proof && order.Registry == "" {
		return nil, errNextAlone
	}
	design, err := pictureHeaders.read(inputs)
	if err != nil {
		return nil, err
	}
	printer, err := s.newPrinter(design)
	if err != nil {
		return nil, err
	}
	supplied, err := s.suppliedCards(inputs)
	if err != nil {
		return nil, err
	}
	return &plan{spec: s, design: design, printer: printer, coder: bingo.NewCoder(order.Seed), supplied: supplied}, nil
}
