package testutil

import (
	"testing"
	"time"
)

// Eventually waits until a condition holds. Its limit only keeps a hang from
// stalling the suite.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
