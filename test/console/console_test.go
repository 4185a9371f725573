// Package console tests the real console: its API as a client calls it, and its pages in
// Chromium. With TIRADA_SCREENSHOTS set to a folder, each page is saved there.
package console

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestMain(m *testing.M) {
	testutil.WaitInParallel()
	rig.Main(m)
}

// waitLimit only keeps a hang from stalling the suite.
const waitLimit = 4 * time.Minute

// markup is text that would show at once if a page took it for HTML.
const markup = `<img src=x onerror=alert(1)>"'&`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func example(t testing.TB, name string) string { return filepath.Join(rig.Root(t), "examples", name) }

// run runs one of the programs, which must succeed, and returns its output.
func run(t testing.TB, program string, args ...string) string {
	t.Helper()
	return rig.Start(t, rig.Cmd{Path: rig.Command(t, program), Args: args}).Succeed(waitLimit)
}
