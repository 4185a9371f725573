package testutil

import (
	"testing"
	"time"
)

// Eventually waits until a condition holds, and asks less often as time passes. Its
// limit only keeps a hang from stalling the suite.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(min(5*time.Millisecond+time.Since(began)/20, 100*time.Millisecond)) {
		if time.Since(began) > Sized(4*time.Minute, 10*time.Minute) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
