package store_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
)

func TestFolderIsNotMadeByReading(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	wantKeys(t, open(t, store.Config{Location: dir}), ".", "")
	if _, err := os.Stat(dir); err == nil {
		t.Error("opening and listing made the folder")
	}
}

func TestFolderExplainsWhatIsInTheWay(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	must(t, os.WriteFile(file, nil, 0o600))
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))

	_, err := store.Open(store.Config{Location: file})
	wantFailure(t, err, store.ErrUnusable, file, "is a file")
	wantFailure(t, store.Probe(t.Context(), open(t, store.Config{Location: filepath.Join(file, "out")})), store.ErrUnusable, file)

	// Neither may pass for "the key is taken", which callers take for success.
	s := open(t, store.Config{Location: dir})
	wantFailure(t, s.Create(t.Context(), "folder", nil), store.ErrUnusable, "not a file")
	wantFailure(t, s.Create(t.Context(), "file/order.json", nil), store.ErrUnusable)
}

func TestFolderSweepsWhatKilledWritersLeft(t *testing.T) {
	dir := t.TempDir()
	scratch := filepath.Join(dir, ".tirada-tmp")
	must(t, os.Mkdir(scratch, 0o700))
	for name, age := range map[string]time.Duration{"abandoned": time.Hour, "in-use": time.Second} {
		must(t, os.WriteFile(filepath.Join(scratch, name), []byte("half"), 0o600))
		must(t, os.Chtimes(filepath.Join(scratch, name), time.Time{}, time.Now().Add(-age)))
	}
	s := open(t, store.Config{Location: dir})
	must(t, s.Create(t.Context(), "file", nil))
	wantKeys(t, s, ".", "file")
	if left, err := os.ReadDir(scratch); err != nil || len(left) != 1 || left[0].Name() != "in-use" {
		t.Errorf("got %v (%v), want only the file in use", left, err)
	}
}

func TestFolderNamesThePartThatItsSystemReserves(t *testing.T) {
	s := store.OpenReserving(t.TempDir(), "aux")
	for _, key := range []store.Key{"aux/order.json", "_registries/aux/registry.json"} {
		wantFailure(t, s.Create(t.Context(), key, nil), fs.ErrInvalid, `reserves the name "aux"`, "another name")
	}
	must(t, s.Create(t.Context(), "auxiliary/order.json", nil))
}
