package orders

import (
	"encoding/json"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
)

// A Fingerprint tells apart orders of one name, as when a folder is deleted and
// its name used again. Registries store it, so it must never change for an order.
type Fingerprint string

// FingerprintOf returns the first 64 bits of the digest of an order's compact JSON.
func FingerprintOf(order jobs.Order) (Fingerprint, error) {
	data, err := json.Marshal(order)
	if err != nil {
		return "", fmt.Errorf("order %s: %w", order.Name, err)
	}
	return Fingerprint(jobs.DigestOf(data)[:16]), nil
}
