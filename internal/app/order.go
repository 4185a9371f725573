package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Order is a stored order of a kind that this release knows. Using it needs
// no pipeline.
type Order struct{ stored *orders.Order }

// OpenOrder opens the order at OUT/ORDER, in a folder or in S3.
func (a App) OpenOrder(ctx context.Context, location string) (Order, error) {
	parent, name, err := store.SplitLocation(location)
	if err != nil {
		return Order{}, problem.BadInput(err)
	}
	s, err := a.OpenStore(parent)
	if err != nil {
		return Order{}, err
	}
	stored, err := orders.Open(ctx, s, store.Key(name))
	switch {
	case errors.Is(err, fs.ErrNotExist) && strings.EqualFold(path.Ext(name), ".zip"):
		return Order{}, problem.BadInput(fmt.Errorf("%s is not a folder; unpack the zip file, and give its folder", location))
	case errors.Is(err, fs.ErrNotExist):
		return Order{}, problem.BadInput(fmt.Errorf("%s has no %s; give the folder of one order, as in out/spring", location, jobs.OrderFile))
	case errors.Is(err, orders.ErrDamaged):
		return Order{}, err
	case err != nil:
		return Order{}, problem.BadInput(err)
	}
	if _, err := a.Kinds.Catalogue().Find(stored.Order); err != nil {
		return Order{}, problem.BadInput(fmt.Errorf("%s: %w", location, err))
	}
	return Order{stored}, nil
}

// Name returns the order's name.
func (o Order) Name() jobs.Name { return o.stored.Name }

// Kind returns the order's kind.
func (o Order) Kind() jobs.KindName { return o.stored.Kind }

// Date returns when the order was placed.
func (o Order) Date() time.Time { return o.stored.Date }

// Registry returns the name of the order's registry, or "".
func (o Order) Registry() jobs.Name { return o.stored.Registry }

// Claim checks a claim on a bingo card against the balls called. A pattern that is
// drawn is read from files.
func (o Order) Claim(ctx context.Context, files fs.FS, claim bingo.Claim) (*bingo.Verdict, error) {
	return bingo.Judge(ctx, o.stored, files, claim)
}

// Reprint prints bingo sheets again, exactly as they were.
func (o Order) Reprint(ctx context.Context, selection bingo.Selection) (bingo.Reprint, error) {
	return bingo.PrintAgain(ctx, o.stored, selection)
}

// Sweep returns the results of a complete order of levels.
func (o Order) Sweep(ctx context.Context) (*levels.Results, error) {
	return levels.ReadResults(ctx, o.stored)
}

// DrawBoards passes on each wanted level of a complete sweep as SVG. Nil wants them all.
func (o Order) DrawBoards(ctx context.Context, wanted options.Ranges, pass func(levels.Drawing) error) (problem.Warnings, error) {
	return levels.DrawBoards(ctx, o.stored, wanted, pass)
}

// Odds says on which call each prize falls among the bingo cards in play. Patterns
// that are drawn are read from files.
func (o Order) Odds(ctx context.Context, files fs.FS, query bingo.OddsQuery) (bingo.Odds, error) {
	return bingo.FindOdds(ctx, o.stored, files, query)
}
