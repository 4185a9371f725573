package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

// A named registry has a second log, of the running numbers that its orders print.
// As in the first, creating the next record is the commit. It lies in a folder of
// its own, where earlier releases do not look.
const (
	recordFormat = 1
	recordSuffix = ".record"
)

// A numbersRecord is stored as a frame with no parts.
type numbersRecord struct {
	Format       int           `json:"format"`
	Reservations []reservation `json:"orders"`
}

// A reservation is the numbers of one order. It is written before the order is.
type reservation struct {
	Owner
	orders.Numbering
	// Lost marks an order whose numbers a rebuild has given up as unknown.
	Lost bool `json:"lost,omitempty"`
}

// A numbersLog is what the records held when they were read.
type numbersLog struct {
	log
	// records has the numbers of those that exist, sorted.
	records      []int
	reservations []reservation
	// damaged has the errors of those that cannot be read.
	damaged []error
}

func (l log) recordsFolder() store.Key { return l.folder + "/numbers" }

func (l log) recordKey(number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%09d%s", l.recordsFolder(), number, recordSuffix))
}

func (l log) readNumbersLog(ctx context.Context) (*numbersLog, error) {
	numbers, err := listNumbered(ctx, l.store, l.recordsFolder(), recordSuffix)
	if err != nil {
		return nil, err
	}
	records, damaged := make([][]reservation, len(numbers)), make([]error, len(numbers))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for i, number := range numbers {
		group.Go(func() (err error) {
			if records[i], err = l.readRecord(ctx, number); errors.Is(err, orders.ErrDamaged) {
				damaged[i], err = err, nil
			}
			return err
		})
	}
	err = group.Wait()
	return &numbersLog{l, numbers, slices.Concat(records...), slices.DeleteFunc(damaged, func(err error) bool { return err == nil })}, err
}

func (l log) readRecord(ctx context.Context, number int) ([]reservation, error) {
	key := l.recordKey(number)
	data, err := l.store.Read(ctx, key)
	if err != nil {
		return nil, err
	}
	record, _, err := frame.Decode[numbersRecord](data)
	switch {
	case record.Format > recordFormat:
		return nil, fmt.Errorf("%s has format %d: %w", l.store.Locate(key), record.Format, orders.ErrNewer)
	case err != nil:
		return nil, fmt.Errorf("%s: %w; move it away and %s: %w", l.store.Locate(key), err, l.cure(), orders.ErrDamaged)
	}
	return record.Reservations, nil
}

// add creates the next record. It reports false if another writer has done so first,
// and the caller must then read the log and decide again.
func (n *numbersLog) add(ctx context.Context, reservations []reservation) (bool, error) {
	if len(reservations) == 0 {
		return true, nil
	}
	data, err := frame.Encode(numbersRecord{recordFormat, reservations}, nil)
	if err != nil {
		return false, err
	}
	number := n.lastRecord() + 1
	if err = n.store.Create(ctx, n.recordKey(number), data); errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	n.records, n.reservations = append(n.records, number), append(n.reservations, reservations...)
	return true, nil
}

func (n *numbersLog) lastRecord() int {
	if len(n.records) == 0 {
		return 0
	}
	return n.records[len(n.records)-1]
}

// unrecorded compares the log with the evidence of other files. It returns the
// numbers of the members that it lacks, and the orders that have a receipt and
// whose numbers nothing tells. Earlier releases write no records, so neither need
// mean a loss.
func (n *numbersLog) unrecorded(members []member, issued lastBatches, numberer orders.Numberer) (found []reservation, unknown []Owner) {
	recorded, accounted := map[Owner]bool{}, map[Owner]bool{}
	for _, r := range n.reservations {
		recorded[r.Owner], accounted[r.Owner] = recorded[r.Owner] || !r.Lost, true
	}
	for _, m := range members {
		owner := m.last.Owner
		if recorded[owner] {
			continue
		}
		numbering, err := numberer.Numbering(m.Order.Order)
		if err != nil {
			// A later release may have written it.
			unknown = append(unknown, owner)
			continue
		}
		if recorded[owner], accounted[owner] = true, true; numbering != (orders.Numbering{}) {
			found = append(found, reservation{Owner: owner, Numbering: numbering})
		}
	}
	for owner := range issued {
		unknown = append(unknown, owner)
	}
	unknown = slices.DeleteFunc(unknown, func(owner Owner) bool { return accounted[owner] })
	slices.SortFunc(unknown, Owner.compare)
	return found, slices.Compact(unknown)
}

// unknownNumbers says why the numbers of a registry cannot be continued.
func (l log) unknownNumbers(owners []Owner) error {
	return problem.Errorf(`the numbers of %s in registry %s are not recorded, and no order.json in %s tells them, so {first-serial} next could repeat them; `+
		`put the files back, or give those numbers up with "puzzle registry rebuild %[3]s %[2]s {accept-loss}"`, nameOwners(owners), l.name, l.store.Locate("."))
}

func nameOwners(owners []Owner) string {
	if len(owners) == 1 {
		return "order " + string(owners[0].Order)
	}
	return fmt.Sprintf("order %s and %d more", owners[0].Order, len(owners)-1)
}
