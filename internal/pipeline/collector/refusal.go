package collector

import (
	"errors"
	"io/fs"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// A badRequestError is the user's to mend.
type badRequestError struct {
	error
	// option is the one to change, if that is known.
	option problem.Option
}

func (e badRequestError) Unwrap() error { return e.error }

func badRequest(err error) error { return badRequestError{err, problem.OptionOf(err)} }

// nameInUse is the bad request of an order whose name cannot be had.
func nameInUse(err error) error { return badRequestError{err, "order"} }

// refusalFor turns the error that a request met into the producer's answer.
func refusalFor(err error, notation problem.Notation) *wire.Refusal {
	refusal := &wire.Refusal{Reason: reasonFor(err), Message: notation.Describe(err)}
	if bad, ok := errors.AsType[badRequestError](err); ok {
		refusal.Option = bad.option
	}
	return refusal
}

// reasonFor says who can mend an error.
func reasonFor(err error) wire.Reason {
	switch {
	// A store finds a name invalid if its file system reserves it.
	case errors.As(err, new(badRequestError)), errors.Is(err, errNoOrder), errors.Is(err, fs.ErrInvalid):
		return wire.BadRequest
	case store.NeedsOperator(err), errors.Is(err, orders.ErrDamaged), errors.Is(err, orders.ErrNewer):
		return wire.Broken
	default:
		return wire.Unavailable
	}
}

// isTemporary reports whether trying again may get past an error.
func isTemporary(err error) bool { return reasonFor(err) == wire.Unavailable }
