package orders

import (
	"context"

	"github.com/tirada/tirada/pkg/jobs"
)

// A Supplier is a [jobs.Plan] whose items may come with the order. Make then only
// hands them out, and one that repeats another is an error, not a reason to top up.
type Supplier interface {
	// Supplied reports whether this order's items came with it.
	Supplied() bool
	// DescribeClash tells the user that a key of an item is taken by the order
	// holder, and what to do. Items count from 1, and their keys from 0. A holder
	// that cannot be read has only its name.
	DescribeClash(item, key int, holder jobs.Order) error
}

// A Reissuer is a [jobs.Kind] whose orders can print the items of an earlier one
// again. A producer cannot read storage, so the collector fetches them. It also
// gives the reissue that order's seed, which so never reaches a producer.
type Reissuer interface {
	// Source names the order whose items are taken, or is empty.
	Source(order jobs.Order) (jobs.Name, error)
	// TakeItems returns the items of the complete order source, which become the input
	// [ItemsInput].
	TakeItems(ctx context.Context, order jobs.Order, source *Order) ([]byte, error)
}

// ItemsInput holds the items that come with an order, in its kind's own encoding.
const ItemsInput jobs.InputName = "items"

// A Classifier is a [jobs.Kind] with several sorts of item, of which a registry
// holds one.
type Classifier interface {
	// Holds names the sort that a [jobs.Shape]'s Uniqueness implies, such as
	// "75-ball cards".
	Holds(uniqueness string) string
}

// A Finite is a [jobs.Plan] whose items may be so few that a registry can use them up.
type Finite interface {
	// Scarce reports whether they are, which makes it worth counting the registry's keys.
	Scarce() bool
	// CheckRoom returns an error unless the order fits beside that many.
	CheckRoom(taken int) error
}
