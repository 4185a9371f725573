package jobs

import (
	"encoding/json"

	"github.com/tirada/tirada/pkg/engine"
)

// A Draft is the part of an order that a kind works out from a user's options and
// files. The producer adds the name, seed and date.
type Draft struct {
	// Parameters must be the same bytes whenever the user asks for the same
	// thing, or resuming is refused: no absolute paths, no clock.
	Parameters json.RawMessage
	Inputs     Inputs
	// Engine is the lowest version of the kind's engine that can carry the order
	// out, so that older workers take all that they can. Zero means 1.
	Engine int
	// Borrowed names inputs that the collector takes from earlier orders, since
	// a producer cannot read storage. They are absent when the producer calls
	// Plan, and present everywhere else.
	Borrowed map[InputName]StoredFile
	// Registry is empty for an order that has a registry of its own.
	Registry Name
	// DefaultSeed stands in when the user gives no seed. If it is empty too, the
	// order gets 256 fresh random bits.
	DefaultSeed engine.Seed
	// NameSuffix is added to the order's name, so that a trial such as a proof
	// leaves the name free for the real order.
	NameSuffix string
}

// A StoredFile is a file of a complete order in the same storage.
type StoredFile struct {
	Order Name   `json:"order"`
	Path  string `json:"path"`
}
