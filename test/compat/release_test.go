package compat

import (
	"flag"
	"os"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

const releaseCommit = rig.ReleaseCommit

var update = flag.Bool("update", false, "write the listings in testdata/release again, from releaseCommit")

// A version returns the path of one of its programs.
type version func(t testing.TB, program string) string

// current is the version in this checkout.
func current(t testing.TB, program string) string {
	t.Helper()
	return rig.Command(t, program)
}

// released is the version at releaseCommit.
func released(t testing.TB, program string) string {
	t.Helper()
	return rig.Released(t, program)
}

func releaseDir(t testing.TB) string {
	t.Helper()
	return rig.ReleaseDir(t)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}
