package registry

import (
	"context"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
)

// unrecordedNumbers is [numbersLog.unrecorded] for all that a comparison has read.
func (c *comparison) unrecordedNumbers() (found []reservation, unknown []Owner) {
	numbered := len(c.numbersLog.present) > 0 || slices.ContainsFunc(c.found.members[c.name], func(m member) bool {
		numbering, _ := c.kinds.Numbering(m.Order.Order) // One that cannot be read shows nothing.
		return numbering != orders.Numbering{}
	})
	if !numbered {
		return nil, nil
	}
	return c.numbersLog.unrecorded(c.found.members[c.name], c.issued, c.kinds)
}

// checkNumbers counts a missing record as a fault only if it must once have existed,
// since earlier releases write none.
func (c *comparison) checkNumbers(warnings *problem.Warnings) (faults []error) {
	recorded := c.numbersLog
	if len(recorded.damaged) > 0 {
		return recorded.damaged
	}
	found, unknown := c.unrecordedNumbers()
	for _, r := range found {
		if r.Continues {
			faults = append(faults, fmt.Errorf("the record of the numbers of order %s is missing; %s", r.Order, c.cure()))
		}
	}
	if hasGap := recorded.lastRecord() > len(recorded.present); len(unknown) > 0 && hasGap {
		faults = append(faults, c.unknownNumbers(unknown))
	} else if len(unknown) > 0 {
		warnings.Add("", "", "%w", c.unknownNumbers(unknown))
	}
	for _, lost := range recorded.reservations {
		if lost.Lost && !slices.ContainsFunc(recorded.reservations, func(r reservation) bool { return r.Owner == lost.Owner && !r.Lost }) {
			warnings.Add("", "", "the numbers of order %s were given up, so they may repeat", lost.Order)
		}
	}
	return faults
}

// restoreNumbers records the numbers of every order that lacks them.
func (r *rebuild) restoreNumbers(ctx context.Context, policy LossPolicy) error {
	for len(r.numbersLog.damaged) == 0 {
		missing, unknown := r.unrecordedNumbers()
		restored := len(missing)
		for i := 0; policy == AcceptLoss && i < len(unknown); i++ {
			missing = append(missing, reservation{Owner: unknown[i], Lost: true})
		}
		added, err := r.numbersLog.add(ctx, missing)
		if added {
			r.numbersRestored = restored
			return nil
		}
		if err == nil {
			r.numbersLog, err = r.readNumbersLog(ctx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
