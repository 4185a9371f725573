package app

import (
	"context"
	"errors"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine"
)

// A Preview shows how an order would begin.
type Preview struct {
	// Pages are SVG, up to the first that shows a puzzle. An order that prints nothing has none.
	Pages [][]byte
	// IsSample says that the order would have other puzzles than the pages show.
	IsSample bool
	// Count and Unit are what the order would make, as in its status.
	Count int
	Unit  string
	// Warnings may come with an error too.
	Warnings problem.Warnings
}

// sampleSeed stands in for a seed that would be drawn at random, so that the puzzles
// hold still while their options are changed.
const sampleSeed engine.Seed = "preview"

// Preview checks a request as [Installation.Place] would, as far as that needs no
// registry, and draws its first pages. It writes nothing.
func (in *Installation) Preview(ctx context.Context, request Request) (Preview, error) {
	draft, err := in.draft(ctx, request)
	preview := Preview{Warnings: draft.Warnings}
	if err == nil {
		err = in.checkBorrowed(ctx, draft)
	}
	if err != nil {
		return preview, err
	}
	order := draft.Order()
	if preview.IsSample = draft.randomSeed; draft.randomSeed {
		order.Seed = sampleSeed
	}
	kind, err := in.Kinds.Catalogue().Find(order)
	if err != nil {
		return preview, err
	}
	plan, err := kind.Plan(order, draft.submission.Inputs)
	if err != nil {
		return preview, problem.BadInput(err)
	}
	if supplier, ok := plan.(orders.Supplier); ok && supplier.Supplied() {
		preview.IsSample = true
	}
	preview.Count, preview.Unit = plan.Shape().Count(), plan.Shape().Unit
	if previewer, ok := plan.(kinds.Previewer); ok {
		if preview.Pages, err = previewer.Preview(ctx); ctx.Err() == nil {
			err = problem.BadInput(err)
		}
	}
	return preview, err
}

// checkBorrowed refuses a draft that takes a file from an order which is not complete.
func (in *Installation) checkBorrowed(ctx context.Context, draft Draft) error {
	for _, file := range draft.submission.Borrowed {
		if _, err := in.CompleteOrder(ctx, file.Order); problem.IsBadInput(err) {
			// The request is at fault, and is not for something that is missing.
			return problem.BadInput(errors.New(err.Error()))
		} else if err != nil {
			return err
		}
	}
	return nil
}
