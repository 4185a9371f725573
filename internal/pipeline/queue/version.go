package queue

import (
	"fmt"
	"slices"
)

// leastServer is the first release of nats-server that refuses a second copy of a
// job and has direct gets.
var leastServer = []int{2, 9, 0}

// checkServerVersion passes a version that it cannot read, which is no release's.
func checkServerVersion(version string) error {
	got := make([]int, 3)
	if n, _ := fmt.Sscanf(version, "%d.%d.%d", &got[0], &got[1], &got[2]); n < 3 || slices.Compare(got, leastServer) >= 0 {
		return nil
	}
	return fmt.Errorf("it is version %s; upgrade nats-server to %d.%d.%d or later", version, leastServer[0], leastServer[1], leastServer[2])
}
