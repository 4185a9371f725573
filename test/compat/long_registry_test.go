package compat

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// longRegistry is an --out folder with too many files to keep loose. Its registry "long"
// has entries of both formats, receipts, records of numbers, and a snapshot of the first
// 128 entries. The order "grouped", whose batches share entries, came first.
const (
	longRegistry = "testdata/long-registry.zip"
	longOrder    = "bingo --balls 30 --on 1 --batch 1 --data-only --registry long --seed grouped --cards"
)

// longRegistryTime is that of every file, on which the snapshot's name depends.
var longRegistryTime = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func TestALongRegistryIsRead(t *testing.T) {
	t.Parallel()
	out := unpackLongRegistry(t)
	run(t, "puzzle", "registry", "check", out, "long")

	grouped := sample{"grouped", longOrder + " 40"}
	stored := unpackLongRegistry(t)
	removeAll(t, out, "grouped/manifest.json", "grouped/*.csv", "_states/grouped/000002.json", "_ended")
	if diff := changesInResumed(t, stored, out, grouped); diff != "" {
		t.Errorf("the log gives other cards (-stored +resumed):\n%s", diff)
	}
}

// An entry that the snapshot covers is not read, so damage to one shows that the
// snapshot is what keeps the cards taken.
func TestAStoredSnapshotIsUsed(t *testing.T) {
	t.Parallel()
	out := unpackLongRegistry(t)
	first := filepath.Join(out, "_registries", "long", "000000001.entry")
	must(t, os.WriteFile(first, make([]byte, len(readFile(t, first))), 0o600))
	must(t, os.Chtimes(first, longRegistryTime, longRegistryTime))
	summary := run(t, "producer", strings.Fields(longOrder+" 1 --order later --out "+out)...)
	if !strings.Contains(summary, "1 duplicate dropped") {
		t.Errorf("an order with the first one's seed did not meet its first card:\n%s", summary)
	}
}

func unpackLongRegistry(t *testing.T) string {
	packed, err := zip.OpenReader(longRegistry)
	must(t, err)
	defer packed.Close()
	out := t.TempDir()
	must(t, os.CopyFS(out, packed))
	must(t, filepath.WalkDir(out, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Chtimes(path, longRegistryTime, longRegistryTime)
	}))
	return out
}
