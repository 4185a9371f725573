package options

import (
	"context"
	"testing/fstest"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Recaller is a [Set] that can reverse its Draft.
type Recaller interface {
	// Recall changes options that are at their defaults into those that draft an order's
	// parameters and inputs again. It fails if the order has not kept enough for that.
	Recall(ctx context.Context, order jobs.Order, inputs jobs.Inputs) (Recalled, error)
}

// Recalled is what comes with the options of a stored order.
type Recalled struct {
	// Files are those that the options name.
	Files fstest.MapFS
	// Warnings tell of what the order may have had, and did not record.
	Warnings problem.Warnings
	// Derived names the parameters that may come out otherwise, since they are not the
	// user's to choose: a registry's numbers, or what a later release does better.
	Derived []string
}

// Unless returns a pointer to a value, or nil for the usual one. It is for options
// that have no default of their own.
func Unless[T comparable](value, usual T) *T {
	if value == usual {
		return nil
	}
	return &value
}
