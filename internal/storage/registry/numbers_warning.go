package registry

import (
	"cmp"
	"context"
	"slices"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// WarnIfNumbersTaken warns if an order prints numbers that an earlier one of its
// registry has. That is no fault, since its items still differ.
func WarnIfNumbersTaken(ctx context.Context, s store.Store, order jobs.Order, warnings *problem.Warnings) error {
	owner, err := OwnerOf(order)
	if err != nil || order.Registry == "" {
		return err
	}
	l := namedLog(s, order.Registry)
	recorded, err := l.readNumbersLog(ctx)
	if err != nil {
		return err
	}
	place := slices.IndexFunc(recorded.reservations, func(r reservation) bool { return r.Owner == owner })
	if place < 0 {
		return nil
	}
	own := recorded.reservations[place]
	if slices.ContainsFunc(recorded.reservations[:place], func(r reservation) bool { return own.reissues(r) && (own.Continues || own.Serials == r.Serials) }) {
		// These numbers repeat nothing that the original did not.
		return nil
	}
	earlier := slices.DeleteFunc(recorded.reservations[:place], func(r reservation) bool { return !own.repeats(r) })
	if len(earlier) == 0 {
		return nil
	}
	issued, err := l.readReceipts(ctx)
	if err != nil {
		return err
	}
	// With the same name and no receipt, it was an attempt to store this very order.
	earlier = slices.DeleteFunc(earlier, func(r reservation) bool {
		_, begun := issued[r.Owner]
		return r.Order == own.Order && !begun
	})
	if len(earlier) == 0 {
		return nil
	}
	latest, more := earlier[len(earlier)-1], ""
	if len(earlier) > 1 {
		more = ", and " + phrase.Counted(len(earlier)-1, "earlier order") + " some too"
	}
	if own.Continues {
		warnings.Add("", "", "order %s of registry %s already has the numbers %v that come with these items%s; only the serials continue",
			latest.Order, l.name, own.Items.Shared(latest.Items), more)
	} else {
		warnings.Add("", "", "order %s of registry %s already has the serials %v%s; for numbers that continue, order with {first-serial} next",
			latest.Order, l.name, own.Serials.Shared(latest.Serials), more)
	}
	return nil
}

// repeats reports whether r has numbers of another order that its user may not
// expect it to. Unless they continue, the items of every order count from 1.
func (r reservation) repeats(other reservation) bool {
	switch {
	case r.reissues(other):
		return false
	case r.Continues:
		return r.Items.Shared(other.Items).Count > 0
	default:
		return r.Serials.Shared(other.Serials).Count > 0
	}
}

func (r reservation) reissues(other reservation) bool {
	return r.Original == cmp.Or(other.Original, other.Order)
}
