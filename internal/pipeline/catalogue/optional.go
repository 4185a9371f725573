package catalogue

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// This file offers, for orders of any kind, what only some kinds implement.

// optional returns an order's kind as an I, or else the nil I.
func optional[I any](c Catalogue, order jobs.Order) (I, error) {
	kind, err := c.Find(order)
	implementation, _ := kind.(I)
	return implementation, err
}

// Numbering implements [orders.Numberer].
func (c Catalogue) Numbering(order jobs.Order) (_ orders.Numbering, err error) {
	defer recoverAs(&err)
	numberer, err := optional[orders.Numberer](c, order)
	if numberer == nil {
		return orders.Numbering{}, err
	}
	return numberer.Numbering(order)
}

// Renumber implements [orders.Numberer].
func (c Catalogue) Renumber(order jobs.Order, start orders.Start) (_ json.RawMessage, err error) {
	defer recoverAs(&err)
	numberer, err := optional[orders.Numberer](c, order)
	if numberer == nil {
		return order.Parameters, err
	}
	return numberer.Renumber(order, start)
}

// Resumes implements [orders.Resumer].
func (c Catalogue) Resumes(order, stored jobs.Order) bool {
	resumer, _ := optional[orders.Resumer](c, order)
	return resumer != nil && order.Kind == stored.Kind && resumer.Resumes(order, stored)
}

// Source implements [orders.Reissuer].
func (c Catalogue) Source(order jobs.Order) (_ jobs.Name, err error) {
	defer recoverAs(&err)
	reissuer, err := optional[orders.Reissuer](c, order)
	if reissuer == nil {
		return "", err
	}
	return reissuer.Source(order)
}

// CheckChosenSeed is for an order whose seed the user chose, which a reissue's may not be.
func (c Catalogue) CheckChosenSeed(order jobs.Order) error {
	// Planning the order meets the same error, and words it in full.
	if source, _ := c.Source(order); source != "" {
		return problem.Invalid("seed", "a reissue keeps the seed of order %s, so that its check codes stay the same; leave {seed} out", source)
	}
	return nil
}

// TakeItems implements [orders.Reissuer].
func (c Catalogue) TakeItems(ctx context.Context, order jobs.Order, source *orders.Order) (_ []byte, err error) {
	defer recoverAs(&err)
	reissuer, err := optional[orders.Reissuer](c, order)
	if reissuer == nil {
		return nil, err
	}
	return reissuer.TakeItems(ctx, order, source)
}

// Holds says what a registry of a kind and uniqueness holds, such as "75-ball cards".
// It is empty unless the kind is an [orders.Classifier].
func (c Catalogue) Holds(kind jobs.KindName, uniqueness string) string {
	// A kind that is unknown here has no name for its items.
	if classifier, _ := optional[orders.Classifier](c, jobs.Order{Kind: kind}); classifier != nil {
		return classifier.Holds(uniqueness)
	}
	return ""
}

// A ParameterNamer is a [jobs.Kind] that can say what its users call what it stores.
type ParameterNamer interface {
	// NameParameter takes an input's name, or a parameter's JSON keys with dots between
	// them, and returns nil if it has no name for that. The name is an error so that it
	// can mention options.
	NameParameter(key string) error
}

// NameParameter returns nil unless the order's kind is a [ParameterNamer].
func (c Catalogue) NameParameter(order jobs.Order, key string) error {
	if namer, _ := optional[ParameterNamer](c, order); namer != nil {
		return namer.NameParameter(key)
	}
	return nil
}

// Supplied implements [orders.Supplier].
func (p safePlan) Supplied() bool {
	supplier, ok := p.plan.(orders.Supplier)
	return ok && supplier.Supplied()
}

// DescribeClash implements [orders.Supplier].
func (p safePlan) DescribeClash(item, key int, holder jobs.Order) (err error) {
	defer recoverAs(&err)
	if supplier, ok := p.plan.(orders.Supplier); ok {
		return supplier.DescribeClash(item, key, holder)
	}
	return fmt.Errorf("item %d repeats one of order %s", item, holder.Name)
}

// Scarce implements [orders.Finite].
func (p safePlan) Scarce() bool {
	finite, ok := p.plan.(orders.Finite)
	return ok && finite.Scarce()
}

// CheckRoom implements [orders.Finite].
func (p safePlan) CheckRoom(taken int) (err error) {
	defer recoverAs(&err)
	if finite, ok := p.plan.(orders.Finite); ok {
		return finite.CheckRoom(taken)
	}
	return nil
}

// MemoryBytes implements [orders.Sizer]. A plan that does not is taken to hold its inputs.
func (p safePlan) MemoryBytes() int {
	if sizer, ok := p.plan.(orders.Sizer); ok {
		return sizer.MemoryBytes()
	}
	return p.inputBytes
}

// A JobSizer is a [jobs.Plan] whose jobs may need much memory. A worker runs no more
// of them at once than fit in its limit.
type JobSizer interface {
	// JobBytes estimates the most that the next job of each step holds at a time, with
	// two copies of its result. It leaves out the plan itself, and the job's items.
	JobBytes() (making, rendering, finishing int)
}

// JobBytes implements [JobSizer]. The jobs of a plan that does not are taken to be small.
func (p safePlan) JobBytes() (making, rendering, finishing int) {
	if sizer, ok := p.plan.(JobSizer); ok {
		return sizer.JobBytes()
	}
	return 0, 0, 0
}
