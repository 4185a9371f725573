package collector

import (
	"errors"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
)

func badRequest(err error) error {
	return &wire.Refusal{Reason: wire.BadRequest, Message: err.Error()}
}

// refusalFor says who can mend the error that a request met.
func refusalFor(err error) *wire.Refusal {
	refusal := &wire.Refusal{Reason: wire.Unavailable, Message: err.Error()}
	switch {
	case errors.As(err, &refusal):
	case errors.Is(err, errNoOrder), errors.Is(err, registry.ErrMismatch):
		refusal.Reason = wire.BadRequest
	case needsAPerson(err), errors.Is(err, orders.ErrDamaged), errors.Is(err, orders.ErrNewer):
		refusal.Reason = wire.Broken
	}
	return refusal
}

// mayPass reports whether trying again may get past an error.
func mayPass(err error) bool { return refusalFor(err).Reason == wire.Unavailable }
