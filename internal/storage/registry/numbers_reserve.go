package registry

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A reserver records the numbers of one new order.
type reserver struct {
	log
	order    jobs.Order
	numberer orders.Numberer
	// issued must be read before the records are. An order has a record before it
	// has a receipt, so one that is placed in between does not seem unrecorded.
	issued lastBatches
}

// reserve returns the order as it is to be stored: renumbered, if it continues the
// registry's numbers. The error matches [fs.ErrExist] if it is stored already.
func (r reserver) reserve(ctx context.Context, asked orders.Numbering) (jobs.Order, error) {
	for {
		recorded, err := r.readNumbersLog(ctx)
		if err != nil {
			return jobs.Order{}, err
		}
		if len(recorded.damaged) > 0 {
			return jobs.Order{}, recorded.damaged[0]
		}
		members, err := r.findMembers(ctx, recorded, asked)
		if err != nil {
			return jobs.Order{}, err
		}
		missing, unknown := recorded.unrecorded(members, r.issued, r.numberer)
		order := r.order
		if asked.Continues {
			if len(unknown) > 0 {
				return jobs.Order{}, fmt.Errorf("%w: %w", r.unknownNumbers(unknown), orders.ErrDamaged)
			}
			if order, err = r.renumbered(slices.Concat(recorded.reservations, missing), members); err != nil {
				return jobs.Order{}, err
			}
		}
		own, err := r.reservationOf(order)
		if err != nil {
			return jobs.Order{}, err
		}
		if !slices.Contains(recorded.reservations, own) {
			missing = append(missing, own)
		}
		if added, err := recorded.add(ctx, missing); added || err != nil {
			return order, err
		}
	}
}

// findMembers reads the orders that the records may lack. Only an order that
// continues the numbers must be sure of them all, and so reads every folder.
func (r reserver) findMembers(ctx context.Context, recorded *numbersLog, asked orders.Numbering) ([]member, error) {
	if asked.Continues {
		found, err := scanOrders(ctx, r.store)
		return found.members[r.name], err
	}
	var folders []string
	_, unknown := recorded.unrecorded(nil, r.issued, r.numberer)
	for _, owner := range unknown {
		folders = append(folders, string(owner.Order))
	}
	found, err := scanFolders(ctx, r.store, slices.Compact(folders))
	return found.members[r.name], err
}

// renumbered gives the order the numbers of an earlier attempt to store it, or
// else those that follow all the taken ones.
func (r reserver) renumbered(taken []reservation, members []member) (jobs.Order, error) {
	begun := func(owner Owner) bool {
		_, hasReceipt := r.issued[owner]
		return hasReceipt || slices.ContainsFunc(members, func(m member) bool { return m.last.Owner == owner })
	}
	if slices.ContainsFunc(members, func(m member) bool { return m.Locate("") == r.store.Locate(store.Key(r.order.Name)) }) {
		// Another collector has just stored it, and more numbers would go unused.
		return jobs.Order{}, fs.ErrExist
	}
	next := orders.Start{Serial: 1, Item: 1}
	for _, attempt := range taken {
		next = orders.Start{Serial: max(next.Serial, attempt.Serials.End()), Item: max(next.Item, attempt.Items.End())}
		// Attempts differ in their dates and seeds, and so in their fingerprints.
		if !attempt.Continues || attempt.Order != r.order.Name ||
			slices.ContainsFunc(taken, func(t reservation) bool { return t.Numbering == attempt.Numbering && begun(t.Owner) }) {
			continue
		}
		if order, err := r.startingAt(attempt.Start()); err == nil {
			if own, err := r.reservationOf(order); err == nil && own.Numbering == attempt.Numbering {
				return order, nil
			}
		}
	}
	return r.startingAt(next)
}

func (r reserver) startingAt(start orders.Start) (_ jobs.Order, err error) {
	order := r.order
	if order.Parameters, err = r.numberer.Renumber(order, start); err != nil {
		return order, problem.BadInput(problem.Errorf("the next numbers of registry %s, from serial %d and number %d, do not suit the order: %w; or use another {registry}",
			r.name, start.Serial, start.Item, err))
	}
	return order, nil
}

func (r reserver) reservationOf(order jobs.Order) (reservation, error) {
	owner, err := OwnerOf(order)
	if err != nil {
		return reservation{}, err
	}
	numbering, err := r.numberer.Numbering(order)
	return reservation{Owner: owner, Numbering: numbering}, err
}
