package compat

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// seed is that of every order in format1.
const seed = "format 1"

func TestAudit(t *testing.T) {
	eachArchive(t, func(t *testing.T, a archive) {
		out := a.copy(t)
		for _, s := range a.samples {
			run(t, "puzzle", "audit", filepath.Join(out, s.name))
		}
	})
}

func TestClaim(t *testing.T) {
	t.Parallel()
	verdict := run(t, "puzzle", "claim", filepath.Join(format1.copy(t), "books"), "--card", "000026-WGMWCJ",
		"--called", "2,20,46,60,71,29,36,56,78,84,7,12,37,65,87")
	if !strings.Contains(verdict, "check code is right") || !strings.Contains(verdict, "FULL HOUSE") {
		t.Errorf("a card that was printed does not win with its own numbers:\n%s", verdict)
	}
}

func TestReprint(t *testing.T) {
	eachArchive(t, func(t *testing.T, a archive) {
		out := a.copy(t)
		for _, s := range a.samples {
			if changes := changesInReprint(t, out, s); changes != "" {
				t.Errorf("order %s reprints otherwise: %s", s.name, changes)
			}
		}
	})
}

// changesInReprint compares a bingo order's first file with a reprint of its sheets.
func changesInReprint(t *testing.T, out string, s sample) string {
	if !strings.HasPrefix(s.args, "bingo") || strings.Contains(s.args, "--data-only") {
		return ""
	}
	order, again := filepath.Join(out, s.name), filepath.Join(t.TempDir(), "again.pdf")
	first := []byte(readFile(t, filepath.Join(order, jobs.BatchFile(1, "pdf"))))
	sheets := countPages(first)
	if strings.Contains(s.args, "--back") {
		sheets /= 2
	}
	run(t, "puzzle", "reprint", order, "--sheets", fmt.Sprint("1-", sheets), "-o", again)
	return changedPixels(t, first, []byte(readFile(t, again)))
}

// These are what a crash at some moment would not yet have written.
var (
	ending     = []string{"*/manifest.json", "_states/*/000002.json", "_ended"}
	products   = []string{"*/*.pdf", "*/*.csv", "*/*.jsonl", "*/*.txt", "*/*.xml", "*/pack.json", "*/*.svg"}
	admissions = []string{"_logs", "_registries/*/*.entry", "_receipts"}
)

func TestResume(t *testing.T) {
	// The first reads the stored logs, and the second makes the items again from their seeds.
	moments := map[string][]string{
		"before any file":      slices.Concat(ending, products),
		"before any admission": slices.Concat(ending, products, admissions),
	}
	if testutil.Long() {
		moments["after the manifest"], moments["before the manifest"] = nil, ending
	}
	eachArchive(t, func(t *testing.T, a archive) {
		for moment, unwritten := range moments {
			t.Run(moment, func(t *testing.T) {
				t.Parallel()
				out := a.copy(t)
				removeAll(t, out, unwritten...)
				for _, s := range a.samples {
					if diff := changesInResumed(t, a.folder, out, s); diff != "" {
						t.Errorf("order %s ended with other data (-stored +resumed):\n%s", s.name, diff)
					}
				}
			})
		}
	})
}

// changesInResumed runs an order again in out, and compares it with that in stored.
func changesInResumed(t *testing.T, stored, out string, s sample) string {
	s.place(t, out)
	run(t, "puzzle", "audit", filepath.Join(out, s.name))
	want, got := dataOf(t, stored, s.name), dataOf(t, out, s.name)
	if _, had := want[addedFile]; !had {
		delete(got, addedFile) // The collector that completes a sweep adds it.
	}
	diffs := []string{cmp.Diff(want, got)}
	// A book has no reprint, so resuming is what shows that it keeps its look.
	for file := range want {
		if strings.HasPrefix(s.args, "wordsearch") && filepath.Ext(file) == ".pdf" {
			diffs = append(diffs, diffFiles(t, filepath.Join(stored, s.name, file), filepath.Join(out, s.name, file)))
		}
	}
	return strings.Join(diffs, "")
}

// TestPlantedChangesAreFound changes what is stored, which to these tests is the same as
// a release that makes something else.
func TestPlantedChangesAreFound(t *testing.T) {
	t.Parallel()
	s, planted, out := engine2.sample(t, "balls30"), engine2.copy(t), engine2.copy(t)
	cards := filepath.Join(planted, s.name, jobs.BatchFile(1, "csv"))
	must(t, os.WriteFile(cards, []byte(replaceOnce(t, readFile(t, cards), "\n2,", "\n3,")), 0o600))
	removeAll(t, out, slices.Concat(ending, products, admissions)...)
	if diff := changesInResumed(t, planted, out, s); !strings.Contains(diff, jobs.BatchFile(1, "csv")) {
		t.Errorf("a changed card gives the difference %q", diff)
	}

	planted = engine2.copy(t)
	sheets := filepath.Join(planted, s.name, jobs.BatchFile(1, "pdf"))
	specked := pdftest.EditPage(t, []byte(readFile(t, sheets)), 1, func(content string) string { return "q 0 0 0 1 k 3 3 1 1 re f Q " + content })
	must(t, os.WriteFile(sheets, specked, 0o600))
	if changes := changesInReprint(t, planted, s); !strings.HasPrefix(changes, "page 1 differs") {
		t.Errorf("a speck gives the changes %q", changes)
	}
}

func TestRegistryKeepsItsCardsTaken(t *testing.T) {
	t.Parallel()
	out := format1.copy(t)
	summary := run(t, "producer", "bingo", "--series", "4", "--seed", seed, "--registry", "hall", "--order", "later", "--out", out)
	if !strings.Contains(summary, "4 duplicates dropped") {
		t.Errorf("an order with the stored one's seed met other duplicates than its first batch:\n%s", summary)
	}
	run(t, "puzzle", "audit", filepath.Join(out, "books"), filepath.Join(out, "later"))
}

// removeAll removes what matches any of the patterns, of which one must match.
func removeAll(t *testing.T, out string, patterns ...string) {
	removed := 0
	for _, pattern := range patterns {
		paths, err := fs.Glob(os.DirFS(out), pattern)
		must(t, err)
		for _, path := range paths {
			must(t, os.RemoveAll(filepath.Join(out, path)))
		}
		removed += len(paths)
	}
	if removed == 0 && len(patterns) > 0 {
		t.Fatalf("nothing stored matches %s", patterns)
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
