package registry

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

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
	// present has the numbers of the records that exist, sorted.
	present      []int
	reservations []reservation
	// damaged has the errors of those that cannot be read.
	damaged []error
}

func (l log) records() sequence { return sequence{l.store, l.folder + "/numbers", recordSuffix} }

func (l log) recordKey(number int) store.Key { return l.records().key(number) }

func (l log) readNumbersLog(ctx context.Context) (*numbersLog, error) {
	listed, err := l.records().list(ctx)
	if err != nil {
		return nil, err
	}
	n := &numbersLog{log: l, present: listed.numbers}
	return n, listed.readAbridged(ctx, 0, func(number int, data []byte, err error) error {
		reservations, err := l.decodeRecord(number, data, err)
		if errors.Is(err, orders.ErrDamaged) {
			n.damaged, err = append(n.damaged, err), nil
		}
		n.reservations = append(n.reservations, reservations...)
		return err
	})
}

// abridgeRecord keeps all of a sound record.
func (l log) abridgeRecord(number int, data []byte, err error) ([]byte, error) {
	_, err = l.decodeRecord(number, data, err)
	return data, err
}

// decodeRecord takes what reading a record gave.
func (l log) decodeRecord(number int, data []byte, err error) ([]reservation, error) {
	if err != nil {
		return nil, err
	}
	key := l.recordKey(number)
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
	n.present, n.reservations = append(n.present, number), append(n.reservations, reservations...)
	return true, nil
}

func (n *numbersLog) lastRecord() int {
	if len(n.present) == 0 {
		return 0
	}
	return n.present[len(n.present)-1]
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
