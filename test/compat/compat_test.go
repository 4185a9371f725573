package compat

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// orders has the arguments that made each stored order, in testdata/inputs.
var orders = map[string]string{
	"books": "bingo --series 3 --games 2 --batch 4 --registry hall --barcode --logo logo.png --title Peña --bleed 3mm --crop-marks",
	"strip": "bingo --series 3 --rules uk --method pool --unique lines --paper A3 --series-per-sheet 2 --cut-and-stack",
	"sweep": "levels --range 1-4 --batch 2",
	"words": "wordsearch palabras.txt --count 3 --batch 2 --lang es",
}

const (
	stored = "testdata/format1"
	seed   = "format 1"
)

func TestAudit(t *testing.T) {
	t.Parallel()
	out := copyOfStored(t)
	for name := range orders {
		run(t, "puzzle", "audit", filepath.Join(out, name))
	}
}

func TestClaim(t *testing.T) {
	t.Parallel()
	verdict := run(t, "puzzle", "claim", filepath.Join(copyOfStored(t), "books"), "--card", "000026-WGMWCJ",
		"--called", "2,20,46,60,71,29,36,56,78,84,7,12,37,65,87")
	if !strings.Contains(verdict, "check code is right") || !strings.Contains(verdict, "FULL HOUSE") {
		t.Errorf("a card that was printed does not win with its own numbers:\n%s", verdict)
	}
}

func TestReprint(t *testing.T) {
	t.Parallel()
	out := copyOfStored(t)
	for _, name := range []string{"books", "strip"} {
		again := filepath.Join(t.TempDir(), "again.pdf")
		run(t, "puzzle", "reprint", filepath.Join(out, name), "--sheets", "2", "-o", again)
		first := pdftest.OpenFile(t, filepath.Join(out, name, jobs.BatchFile(1, "pdf")))
		if !pdftest.OpenFile(t, again).Raster(1, 100).Equal(first.Raster(2, 100)) {
			t.Errorf("the reprint of order %s differs from its first print", name)
		}
	}
}

// TestResume takes away what a crash at some moment would not yet have written.
func TestResume(t *testing.T) {
	t.Parallel()
	ending := []string{"*/manifest.json", "_states/*/000002.json"}
	files := []string{"*/*.pdf", "*/*.csv", "*/*.jsonl", "*/*.txt", "*/*.xml"}
	for moment, unwritten := range map[string][]string{
		"after the manifest":   nil,
		"before the manifest":  ending,
		"before any file":      slices.Concat(ending, files),
		"before any admission": slices.Concat(ending, files, []string{"_logs", "_registries/*/*.entry"}),
	} {
		t.Run(moment, func(t *testing.T) {
			t.Parallel()
			out := copyOfStored(t)
			for _, pattern := range unwritten {
				removeAll(t, out, pattern)
			}
			for name, args := range orders {
				run(t, "producer", slices.Concat(strings.Fields(args), []string{"--order", name, "--out", out})...)
				run(t, "puzzle", "audit", filepath.Join(out, name))
				resumed := dataOf(t, out, name)
				delete(resumed, addedFile) // The collector that completes a sweep adds it.
				if diff := cmp.Diff(dataOf(t, stored, name), resumed); diff != "" {
					t.Errorf("order %s ended with other data (-stored +resumed):\n%s", name, diff)
				}
			}
		})
	}
}

func TestRegistryKeepsItsCardsTaken(t *testing.T) {
	t.Parallel()
	out := copyOfStored(t)
	summary := run(t, "producer", "bingo", "--series", "4", "--seed", seed, "--registry", "hall", "--order", "later", "--out", out)
	if !strings.Contains(summary, "4 duplicates dropped") {
		t.Errorf("an order with the stored one's seed met other duplicates than its first batch:\n%s", summary)
	}
	run(t, "puzzle", "audit", filepath.Join(out, "books"), filepath.Join(out, "later"))
}

func copyOfStored(t *testing.T) string {
	out := t.TempDir()
	must(t, os.CopyFS(out, os.DirFS(stored)))
	return out
}

func removeAll(t *testing.T, out, pattern string) {
	paths, err := fs.Glob(os.DirFS(out), pattern)
	if must(t, err); len(paths) == 0 {
		t.Fatalf("nothing stored matches %s", pattern)
	}
	for _, path := range paths {
		must(t, os.RemoveAll(filepath.Join(out, path)))
	}
}

// dataOf returns an order's files by name, but for those whose bytes a better
// compressor may change: the PDFs, and the manifest that has their checksums.
func dataOf(t *testing.T, out, order string) map[string]string {
	entries, err := os.ReadDir(filepath.Join(out, order))
	must(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(out, order, entry.Name()))
		must(t, err)
		if filepath.Ext(entry.Name()) == ".pdf" || entry.Name() == jobs.ManifestFile {
			data = nil
		}
		files[entry.Name()] = string(data)
	}
	return files
}

// run returns what a program printed, if it succeeds.
func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	return rig.Start(t, rig.Cmd{Path: rig.Command(t, program), Args: args, Dir: "testdata/inputs"}).Succeed(5 * time.Minute)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
