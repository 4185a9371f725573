//go:build unix

package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/pkg/jobs"
)

func storedOrder(t *testing.T, contents map[string]string) string {
	t.Helper()
	files, manifest := fstest.MapFS{}, jobs.Manifest{Order: orderName, Kind: "bingo"}
	for path, content := range contents {
		files[path] = &fstest.MapFile{Data: []byte(content)}
		manifest.Files = append(manifest.Files, jobs.File{Path: path})
	}
	data, err := json.Marshal(manifest)
	if err != nil {
		t.Fatal(err)
	}
	files[jobs.ManifestFile] = &fstest.MapFile{Data: data}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOnlyTheSameDataPasses(t *testing.T) {
	data := sameData{}
	if err := data.check(storedOrder(t, map[string]string{"1.csv": "a", "2.csv": "b", "1.pdf": "old", "order.json": "then"})); err != nil {
		t.Fatal(err)
	}
	if err := data.check(storedOrder(t, map[string]string{"1.csv": "a", "2.csv": "b", "more.csv": "c", "1.pdf": "new", "order.json": "now"})); err != nil {
		t.Errorf("the same data: %v", err)
	}
	for want, files := range map[string]map[string]string{
		"2.csv is missing, or differs": {"1.csv": "a", "2.csv": "B"},
		"1.csv is missing, or differs": {"2.csv": "b"},
		"no data files":                {"1.pdf": "old"},
	} {
		if err := data.check(storedOrder(t, files)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAJUnitFileMayDifferOnlyInItsTime(t *testing.T) {
	data := sameData{}
	check := func(text string) error { return data.check(storedOrder(t, map[string]string{"junit.xml": text})) }
	for _, text := range []string{`<testsuite tests="2" timestamp="then">`, `<testsuite tests="2" timestamp="now">`} {
		if err := check(text); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	if check(`<testsuite tests="3" timestamp="now">`) == nil {
		t.Error("another count of tests passes")
	}
}
