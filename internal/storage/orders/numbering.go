package orders

import (
	"encoding/json"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
)

// A Numberer is a [jobs.Kind] whose orders print running numbers, which a registry
// can continue from one order to the next. It needs no inputs, so an order's numbers
// can be told from its order.json alone.
type Numberer interface {
	// Numbering returns the zero value for an order that prints no numbers.
	Numbering(order jobs.Order) (Numbering, error)
	// Renumber returns the parameters of an order that continues its registry's
	// numbers, changed to begin at start. An error is the user's to mend.
	Renumber(order jobs.Order, start Start) (json.RawMessage, error)
}

// A Numbering is the running numbers of one order. Registries store it.
type Numbering struct {
	// Serials number what is sold, and Items what is played.
	Serials Span `json:"serials,omitzero"`
	Items   Span `json:"items,omitzero"`
	// Continues says that the registry chooses where they begin.
	Continues bool `json:"continues,omitempty"`
	// Original is set for a reissue, which may share numbers with that order.
	Original jobs.Name `json:"original,omitempty"`
}

// A Start is the first serial and the first item's number.
type Start struct{ Serial, Item int }

// Start returns where the numbers begin.
func (n Numbering) Start() Start { return Start{n.Serials.First, n.Items.First} }

// A Span is Count consecutive numbers.
type Span struct {
	First int `json:"first"`
	Count int `json:"count"`
}

// End returns the number that follows the last.
func (s Span) End() int { return s.First + s.Count }

// Shared returns the numbers that are in both spans. Its Count may be 0.
func (s Span) Shared(other Span) Span {
	first := max(s.First, other.First)
	return Span{first, max(0, min(s.End(), other.End())-first)}
}

// String has no commas, since the numbers are printed without them.
func (s Span) String() string { return fmt.Sprintf("%d to %d", s.First, s.End()-1) }
