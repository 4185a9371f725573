package puzzlecmd

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/internal/problem"
)

// shownFaults is how many faults are named before the rest are only counted.
const shownFaults = 10

// joinFaults returns the failure of a check. stopped is what cut it short, or nil.
func joinFaults(faults []error, stopped error) error {
	if len(faults) > shownFaults {
		faults = append(faults[:shownFaults], fmt.Errorf("and %d more faults", len(faults)-shownFaults))
	}
	return problem.Failure(errors.Join(append(faults, stopped)...))
}
