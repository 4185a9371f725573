package compat

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestReadmeCommandsGiveWhatTheReleaseGave(t *testing.T) {
	t.Parallel()
	series := "1100" // Two batches.
	if testutil.Long() {
		series = "10000"
	}
	words := filepath.Join(releaseDir(t), "examples", "chess-champions.txt")
	for name, script := range map[string][][]string{
		"bingo": {{"producer", "bingo", "--series", series, "--order", "first"}},
		"print shop": {
			{"producer", "bingo", "--series", "500", "--games", "6", "--title", "Friday Night", "--registry", "hall", "--order", "spring"},
			{"producer", "bingo", "--series", "2000", "--paper", "SRA3", "--series-per-sheet", "4", "--cut-and-stack", "--registry", "hall", "--order", "summer"},
			{"puzzle", "audit", "out/spring", "out/summer"},
		},
		"studio":    {{"producer", "levels", "--range", "1-50", "--order", "sweep"}},
		"publisher": {{"producer", "wordsearch", words, "--count", "50", "--order", "book"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before, after := t.TempDir(), t.TempDir()
			printed := runScript(t, released, before, script)
			if name == "publisher" { // A new book has the steady look.
				script[0] = append(script[0], "--classic-look")
			}
			if diff := cmp.Diff(printed, runScript(t, current, after, script)); diff != "" {
				t.Errorf("standard output differs (-released +current):\n%s", diff)
			}
			files := orderFiles(t, before)
			if diff := cmp.Diff(files, orderFiles(t, after)); diff != "" {
				t.Fatalf("the orders have other files (-released +current):\n%s", diff)
			}
			for _, file := range slices.DeleteFunc(files, func(file string) bool { return filepath.Base(file) == redrawnFile }) {
				if diff := diffFiles(t, filepath.Join(before, file), filepath.Join(after, file)); diff != "" {
					t.Errorf("%s differs (-released +current):\n%.2000s", file, diff)
				}
			}
		})
	}
}

// A sweep has gained one file, and its report shows more. The released puzzle still
// audits such a sweep, in TestDefaultOrdersRunOnReleasedWorkers.
const addedFile, redrawnFile = "outliers.csv", "report.pdf"

var timing = regexp.MustCompile(`, in \d[\w.µ]*s\b`)

// addedAuditLines are for checks that the release did not make.
var addedAuditLines = regexp.MustCompile(`(?m)^(Paper|Files): .* read back;.*\n`)

// runScript runs commands in dir, and returns what they print but for timings and
// added lines.
func runScript(t *testing.T, v version, dir string, script [][]string) string {
	t.Helper()
	env := []string{"TIRADA_SEED=" + seed, "SOURCE_DATE_EPOCH=1767225600"}
	var printed strings.Builder
	for _, command := range script {
		printed.WriteString(rig.Start(t, rig.Cmd{Path: v(t, command[0]), Args: command[1:], Env: env, Dir: dir}).Succeed(patience))
	}
	return timing.ReplaceAllString(addedAuditLines.ReplaceAllString(printed.String(), ""), ", in TIME")
}

// orderFiles lists the files of every order that a script left in dir. The
// folders that start with "_" are the pipeline's own, and hold times.
func orderFiles(t *testing.T, dir string) []string {
	t.Helper()
	files, err := fs.Glob(os.DirFS(dir), "out/[^_]*/*")
	if must(t, err); len(files) == 0 {
		t.Fatal("the commands left no order in the folder out")
	}
	return slices.DeleteFunc(files, func(file string) bool { return path.Base(file) == addedFile })
}

// diffFiles allows for PDFs that are compressed in different ways.
func diffFiles(t *testing.T, before, after string) string {
	t.Helper()
	switch {
	case readFile(t, before) == readFile(t, after):
		return ""
	case filepath.Ext(before) == ".pdf":
		return diffPixels(pdftest.OpenFile(t, before), pdftest.OpenFile(t, after))
	case filepath.Base(before) == jobs.ManifestFile:
		return cmp.Diff(manifestWithoutPDFSums(t, before), manifestWithoutPDFSums(t, after))
	default:
		return cmp.Diff(readFile(t, before), readFile(t, after))
	}
}

// diffPixels compares the first, middle and last pages.
func diffPixels(before, after *pdftest.PDF) string {
	pages := len(before.Pages())
	if got := len(after.Pages()); got != pages {
		return fmt.Sprintf("-%d pages\n+%d pages", pages, got)
	}
	const dpi = 100
	for _, page := range slices.Compact([]int{1, (pages + 1) / 2, pages}) {
		if !before.Raster(page, dpi).Equal(after.Raster(page, dpi)) {
			return fmt.Sprintf("page %d has other pixels", page)
		}
	}
	return ""
}

func manifestWithoutPDFSums(t *testing.T, path string) map[string]any {
	t.Helper()
	var manifest map[string]any
	must(t, json.Unmarshal([]byte(readFile(t, path)), &manifest))
	manifest["files"] = slices.DeleteFunc(manifest["files"].([]any), func(entry any) bool { return entry.(map[string]any)["path"] == addedFile })
	for _, entry := range manifest["files"].([]any) {
		if file := entry.(map[string]any); filepath.Ext(file["path"].(string)) == ".pdf" {
			delete(file, "bytes")
			delete(file, "sha256")
		}
	}
	return manifest
}

// PDFs with equal bytes are never drawn, so this keeps the other path tried.
func TestPDFsAreComparedByPixels(t *testing.T) {
	t.Parallel()
	books := filepath.Join(format1.folder, "books", jobs.BatchFile(1, "pdf"))
	original := readFile(t, books)
	padded := filepath.Join(t.TempDir(), "padded.pdf")
	must(t, os.WriteFile(padded, []byte(original+"\n"), 0o666))
	if diff := diffFiles(t, books, padded); diff != "" {
		t.Errorf("other bytes for the same pixels were rejected: %s", diff)
	}
	wantBreak(t, []string{diffFiles(t, filepath.Join(format1.folder, "books", "packing.pdf"), filepath.Join(format1.folder, "strip", "packing.pdf"))}, "other pixels")
}
