// Package jobs is the contract between the pipeline and a kind of puzzle.
//
// An [Order] is cut into batches, and every kind goes through the same steps:
// workers make candidates, the collector checks them, drops duplicates and
// admits them as a [Batch], workers render the batch if the kind prints, and
// one last job finishes the order. A [Kind] supplies those steps as a [Plan].
package jobs

import (
	"context"
	"errors"
)

// A KindName names a kind of puzzle in orders and manifests, such as "bingo".
type KindName string

// A Kind is a family of puzzles that the pipeline can make.
type Kind interface {
	Name() KindName

	// Engine is the newest engine version, counted from 1, that Plan accepts.
	// An order records the lowest that it needs; see [Draft]. A new parameter,
	// or any change to what a seed gives, needs a new version, and Plan keeps
	// accepting the old ones.
	Engine() int

	// Plan checks an order's parameters and inputs, limits included, since
	// they may come from any client. The producer calls it before submitting,
	// and each worker and collector about once per order.
	Plan(order Order, inputs Inputs) (Plan, error)
}

// A Plan carries out one order. Its methods are safe for concurrent use and are
// pure functions of the order and their arguments, because any job may run
// twice, on any machine. Long ones return soon after their context ends.
type Plan interface {
	Shape() Shape

	// Make runs on a worker and returns candidates for a batch, in order of
	// preference. The collector keeps the first that are not duplicates. It rejects
	// a result, a top-up's too, with fewer than the batch has places. A top-up
	// should return a full batch of them, even for a short batch.
	Make(ctx context.Context, place Place) ([]Item, error)

	// Check runs on the collector, which does not trust workers. It returns an
	// error unless every candidate is valid at that place, and otherwise the
	// keys of each, or nil for a kind whose items may repeat.
	Check(place Place, candidates []Item) ([][]Key, error)

	// Encode runs on the collector and returns a batch's data file.
	Encode(batch Batch) ([]byte, error)

	// Render runs on a worker and returns a batch's PDF. It is called only if
	// the shape says PrintsBatches.
	Render(ctx context.Context, batch Batch) ([]byte, error)

	// Finish runs on a worker, once all batches are stored. They come in order,
	// and without their items unless the shape says FinishNeedsItems.
	Finish(ctx context.Context, batches []Batch) (Outcome, error)
}

// Shape is what the pipeline must know to schedule and store an order.
type Shape struct {
	// Sizes holds the number of items in each batch. See [Split].
	Sizes []int
	// Unit is the noun that follows the number of items in reports, such as
	// "levels", or "level" for an order of one.
	Unit string
	// DataExtension ends the names of data files: "csv" or "jsonl".
	DataExtension string
	// Uniqueness names what the keys stand for, such as "cards". All orders in
	// a registry must agree on it.
	Uniqueness string
	// PrintsBatches says that each batch has a PDF of its own.
	PrintsBatches bool
	// FinishNeedsItems sends every item of the order to Finish in one job, so
	// a kind that sets it must limit its orders to fit [MaxPayload].
	FinishNeedsItems bool
	// FinalFiles names exactly the files that Finish returns.
	FinalFiles []string
}

// Limits that hold for every kind.
const (
	// MaxBatches is the most batches in one order.
	MaxBatches = 100_000
	// MaxPayload is the most bytes in one job, in one result, or in all the
	// inputs of an order.
	MaxPayload = 256 << 20
)

// Count returns the number of items in the order.
func (s Shape) Count() int {
	count := 0
	for _, size := range s.Sizes {
		count += size
	}
	return count
}

// Split cuts count items into batches of size, of which the last may be short.
// Both must be positive.
func Split(count, size int) []int {
	sizes := make([]int, 0, count/size+1)
	for ; count > 0; count -= size {
		sizes = append(sizes, min(count, size))
	}
	return sizes
}

// A Place says which candidates to make.
type Place struct {
	// Batch counts from 1.
	Batch int `json:"batch"`
	// TopUp is 0 at first, and one more each time duplicates leave the batch short.
	TopUp int `json:"top_up,omitempty"`
}

// An Item is one series, level or puzzle, in its kind's own encoding. Registries
// store items, so the encoding is part of the stored format. An item does not
// know its number in the order, which is settled when it is admitted.
type Item []byte

// A Key stands for something that must not repeat in a registry, such as a
// card's numbers. An item is a duplicate if any of its keys is taken.
type Key uint64

// A Batch is the admitted part of an order that becomes one data file.
type Batch struct {
	// Index counts from 1.
	Index int `json:"index"`
	// First is the number of its first item, counted from 1 through the order.
	First int `json:"first"`
	// Count is the number of its items.
	Count int `json:"count"`
	// Duplicates is the number of candidates dropped while filling it.
	Duplicates int    `json:"duplicates"`
	Items      []Item `json:"-"`
}

// An Outcome is what finishing an order gives.
type Outcome struct {
	// Files holds the content of each of the shape's FinalFiles, by name.
	Files map[string][]byte
	// Summary is a few lines for the user, printed when the order completes.
	Summary string
	// Rejected says that the work is complete and found a fault, such as an
	// unsolvable level. The files are stored and the producer exits with 1.
	Rejected bool
}

type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// Final marks an error from a job as one that no retry can mend, so that its
// order fails at once.
func Final(err error) error { return finalError{err} }

// IsFinal reports whether err was marked by [Final].
func IsFinal(err error) bool { return errors.As(err, new(finalError)) }
