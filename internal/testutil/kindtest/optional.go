package kindtest

import (
	"encoding/json"
	"fmt"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// MaxSerial is the highest serial at which an order may begin.
const MaxSerial = 1000

// Numbering implements [orders.Numberer]. Each item has a serial.
func (Kind) Numbering(order jobs.Order) (orders.Numbering, error) {
	p, err := jobs.Parameters[Parameters](order)
	if err != nil || p.FirstSerial == 0 {
		return orders.Numbering{}, err
	}
	return orders.Numbering{Serials: orders.Span{First: p.FirstSerial, Count: p.Count}, Continues: p.Continues}, nil
}

// Renumber implements [orders.Numberer].
func (Kind) Renumber(order jobs.Order, start orders.Start) (json.RawMessage, error) {
	p, err := jobs.Parameters[Parameters](order)
	if err != nil {
		return nil, err
	}
	if p.FirstSerial = start.Serial; p.FirstSerial > MaxSerial {
		return nil, fmt.Errorf("serial %d is too high", p.FirstSerial)
	}
	return json.Marshal(p)
}

func (p plan) Supplied() bool { return p.supplied }

func (plan) DescribeClash(item, _ int, holder jobs.Order) error {
	return fmt.Errorf("item %d is in order %s", item, holder.Name)
}

// MaxItems is the most that a registry of the kind can hold.
const MaxItems = 10_000

func (p plan) Scarce() bool { return p.count > MaxItems/2 }

func (p plan) CheckRoom(taken int) error {
	if p.count+taken > MaxItems {
		return fmt.Errorf("only %d are left", MaxItems-taken)
	}
	return nil
}
