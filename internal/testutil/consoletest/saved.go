package consoletest

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// Unpack puts a saved order, which may be an archive, in a new folder, and returns the
// path of its order file.
func Unpack(t testing.TB, name string, saved []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name+".yaml")
	archive, err := zip.NewReader(bytes.NewReader(saved), int64(len(saved)))
	if err == nil {
		err = os.CopyFS(filepath.Dir(path), archive)
	} else {
		err = os.WriteFile(path, saved, 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}
