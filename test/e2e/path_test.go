package e2e

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// pathWithCommands builds everything in cmd/ and returns a PATH that has it.
func pathWithCommands(t *testing.T) string {
	t.Helper()
	sources, err := filepath.Glob(filepath.Join(rig.Root(t), "cmd", "*", "main.go"))
	if err != nil {
		t.Fatal(err)
	}
	path := os.Getenv("PATH")
	for i, source := range sources {
		built := rig.Command(t, filepath.Base(filepath.Dir(source)))
		if i == 0 { // They share one folder.
			path = filepath.Dir(built) + string(filepath.ListSeparator) + path
		}
	}
	return path
}
