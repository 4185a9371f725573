package orders

import "github.com/tirada/tirada/pkg/jobs"

// A Resumer is a [jobs.Kind] one of whose defaults has changed, so that a command no longer
// gives the parameters that an earlier release stored for it.
type Resumer interface {
	// Resumes reports whether the parameters of two orders differ only in that.
	Resumes(order, stored jobs.Order) bool
}
