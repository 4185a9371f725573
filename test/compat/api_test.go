package compat

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"

	"github.com/tirada/tirada/internal/testutil/rig"
)

const (
	modulePath = "github.com/tirada/tirada"
	apiFile    = "testdata/release/api.txt"
)

func TestAPIListing(t *testing.T) {
	if *update {
		release := loadAPI(t, releaseDir(t))
		listing := formatAPI(t, release)
		if report := compareAPIs(parseAPI(t, listing, release.imports), release); len(report.Changes) > 0 {
			t.Fatalf("the listing would misstate the release:\n%s", report)
		}
		must(t, os.WriteFile(apiFile, []byte(listing), 0o666))
	}
	t.Parallel()
	now := loadAPI(t, rig.Root(t))
	for _, message := range apiBreaks(parseAPI(t, readFile(t, apiFile), now.imports), now) {
		t.Errorf("breaks programs that import the last release: %s", message)
	}
}

func TestPlantedAPIBreaksAreRejected(t *testing.T) {
	t.Parallel()
	listing, imports := readFile(t, apiFile), loadAPI(t, rig.Root(t)).imports
	const split, kind = "func Split(count int, size int) []int", "type Kind interface {"
	for name, tc := range map[string]struct{ old, planted, want string }{
		"a removed name":               {split, "", "Split: removed"},
		"a changed signature":          {split, "func Split(count int64, size int) []int", "Split: changed"},
		"a new method on an interface": {kind, kind + "\nPlanted()", "Kind.Planted: added"},
		"a removed package":            {"-- pkg/render/book --", "-- pkg/render/books --", "book: removed"},
		"a new function is no break":   {split, split + "\nfunc Planted()", ""},
	} {
		t.Run(name, func(t *testing.T) {
			planted := parseAPI(t, replaceOnce(t, listing, tc.old, tc.planted), imports)
			wantBreak(t, apiBreaks(parseAPI(t, listing, imports), planted), tc.want)
		})
	}
}

// An api is the public packages of one version.
type api struct {
	packages []*types.Package
	// imports finds every package that those depend on.
	imports types.Importer
}

// loadAPI reads what the compiler says of pkg/ in a checkout. It uses the
// standard library's importer, which always matches the compiler.
func loadAPI(t *testing.T, checkout string) api {
	t.Helper()
	// "go test" notes the folders that a test opens, and would otherwise replay
	// a cached pass after they have changed.
	must(t, filepath.WalkDir(filepath.Join(checkout, "pkg"), func(_ string, _ fs.DirEntry, err error) error { return err }))

	list, err := rig.RunTool(t.Context(), checkout, "go", "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}", "./pkg/...")
	must(t, err)
	var public []string
	exportFiles := map[string]string{}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exportFiles[path] = file
		if isPublic(path) {
			public = append(public, path)
		}
	}
	loaded := api{imports: importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exportFiles[path])
	})}
	for _, path := range slices.Sorted(slices.Values(public)) {
		pkg, err := loaded.imports.Import(path)
		must(t, err)
		loaded.packages = append(loaded.packages, pkg)
	}
	return loaded
}

func isPublic(path string) bool {
	return strings.HasPrefix(path, modulePath+"/pkg/") && !strings.Contains(path+"/", "/internal/")
}

func compareAPIs(before, after api) apidiff.Report {
	return apidiff.ModuleChanges(
		&apidiff.Module{Path: modulePath, Packages: before.packages},
		&apidiff.Module{Path: modulePath, Packages: after.packages},
	)
}

func apiBreaks(before, after api) []string {
	var breaks []string
	for _, change := range compareAPIs(before, after).Changes {
		if !change.Compatible {
			breaks = append(breaks, change.Message)
		}
	}
	return breaks
}

// replaceOnce fails the test if there is nothing to replace.
func replaceOnce(t *testing.T, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("found no %q to replace", old)
	}
	return strings.Replace(text, old, replacement, 1)
}

// wantBreak expects a break that holds the text, or none if the text is empty.
func wantBreak(t *testing.T, breaks []string, text string) {
	t.Helper()
	if got := strings.Join(breaks, "\n"); !strings.Contains(got, text) || text == "" && got != "" {
		t.Errorf("got the breaks %q, want %q", breaks, text)
	}
}
