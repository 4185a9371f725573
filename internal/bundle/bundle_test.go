package bundle_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// bundleWith has three files, and calls midway while it writes the second.
func bundleWith(midway func() error) bundle.Bundle {
	text := func(name, content string, step func() error) bundle.File {
		return bundle.Whole(name, func(context.Context) ([]byte, error) { return []byte(content), step() })
	}
	return bundle.Bundle{Files: []bundle.File{text("a.txt", "abc", succeed), text("in/b", "", midway), text("in/c", "c", succeed)}}
}

func succeed() error { return nil }

// contents returns every file and empty folder, by its path.
func contents(t *testing.T, files fs.FS) map[string]string {
	found := map[string]string{}
	must(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		if !entry.IsDir() {
			data, err := fs.ReadFile(files, name)
			found[name] = string(data)
			return err
		}
		if entries, _ := fs.ReadDir(files, name); len(entries) == 0 && name != "." {
			found[name+"/"] = ""
		}
		return nil
	}))
	return found
}

// eachTarget runs a test for a new folder, an empty one and an archive.
func eachTarget(t *testing.T, test func(t *testing.T, parent, path string)) {
	for _, name := range []string{"new", "empty", "new.ZIP"} {
		t.Run(name, func(t *testing.T) {
			parent := t.TempDir()
			must(t, os.Mkdir(filepath.Join(parent, "empty"), 0o777))
			test(t, parent, filepath.Join(parent, name))
		})
	}
}

func TestOtherProgramsReadAndCheckWhatIsSaved(t *testing.T) {
	eachTarget(t, func(t *testing.T, _, path string) {
		totals, err := bundleWith(succeed).Save(t.Context(), path)
		must(t, err)
		if strings.HasSuffix(path, "ZIP") {
			archive, err := zip.OpenReader(path)
			must(t, err)
			defer archive.Close()
			path = t.TempDir()
			must(t, os.CopyFS(path, archive))
		}
		got := contents(t, os.DirFS(path))
		if len(got) != 4 || got["a.txt"] != "abc" || totals != (bundle.Totals{Files: 4, Bytes: int64(4 + len(got[bundle.ChecksumsFile]))}) {
			t.Errorf("got %q, counted as %+v", got, totals)
		}
		check := exec.CommandContext(t.Context(), testutil.Program(t, "sha256sum"), "--strict", "-c", bundle.ChecksumsFile)
		check.Dir = path
		if out, err := check.CombinedOutput(); err != nil || strings.Count(string(out), ": OK") != 3 {
			t.Errorf("sha256sum says %s", out)
		}
	})
}

func TestAFailureOrAnInterruptionLeavesNothing(t *testing.T) {
	eachTarget(t, func(t *testing.T, parent, path string) {
		broken := errors.New("broken")
		ctx, interrupt := context.WithCancelCause(t.Context())
		for _, midway := range []func() error{func() error { return broken }, func() error { interrupt(broken); return nil }} {
			if _, err := bundleWith(midway).Save(ctx, path); !errors.Is(err, broken) {
				t.Errorf("got %v", err)
			}
			if left := contents(t, os.DirFS(parent)); !maps.Equal(left, map[string]string{"empty/": ""}) {
				t.Errorf("it left %q", left)
			}
		}
	})
}

func TestWhatAKilledProcessWouldLeaveSaysThatItIsUnfinished(t *testing.T) {
	eachTarget(t, func(t *testing.T, parent, path string) {
		_, err := bundleWith(func() error {
			for name := range contents(t, os.DirFS(parent)) {
				if name != "empty/" && !strings.Contains(name, "unfinished") {
					t.Errorf("%s is there midway", name)
				}
			}
			return nil
		}).Save(t.Context(), path)
		must(t, err)
	})
}

func TestNothingIsReplacedEvenIfItAppearsMidway(t *testing.T) {
	eachTarget(t, func(t *testing.T, parent, path string) {
		theirs := path
		if !strings.HasSuffix(path, "ZIP") {
			theirs = filepath.Join(path, "a.txt")
		}
		b := bundleWith(func() error {
			return errors.Join(os.MkdirAll(filepath.Dir(theirs), 0o777), os.WriteFile(theirs, []byte("theirs"), 0o666))
		})
		for _, foundBefore := range []bool{false, true} {
			_, err := b.Save(t.Context(), path)
			if err == nil || !strings.Contains(err.Error(), "already exists") || problem.IsBadInput(err) != foundBefore {
				t.Errorf("got %v", err)
			}
			left := contents(t, os.DirFS(parent))
			if delete(left, "empty/"); len(left) != 1 || left[filepath.ToSlash(theirs[len(parent)+1:])] != "theirs" {
				t.Errorf("it left %q", left)
			}
		}
	})
}

func TestAStreamThatBreaksOffIsNoArchive(t *testing.T) {
	var stream bytes.Buffer
	b := bundleWith(func() error { return io.ErrUnexpectedEOF })
	b.Files[0] = noise("a", 100_000)
	if _, err := b.WriteZip(t.Context(), &stream); err == nil || stream.Len() == 0 {
		t.Fatalf("got %v after %d bytes", err, stream.Len())
	}
	if _, err := zip.NewReader(bytes.NewReader(stream.Bytes()), int64(stream.Len())); err == nil {
		t.Error("it opens")
	}
}

func TestNamesThatCouldDoHarmAreRefused(t *testing.T) {
	for _, name := range []string{"../a", "/a", `..\a`, "C:a", "a\nb", "", "a.txt", bundle.ChecksumsFile} {
		var stream bytes.Buffer
		b := bundleWith(succeed)
		b.Files[2].Name = name
		if _, err := b.WriteZip(t.Context(), &stream); err == nil || stream.Len() > 0 {
			t.Errorf("%q gives %v after %d bytes", name, err, stream.Len())
		}
	}
}

func noise(name string, size int) bundle.File {
	return bundle.Whole(name, func(context.Context) ([]byte, error) {
		data := make([]byte, size)
		_, err := rand.NewChaCha8([32]byte{}).Read(data)
		return data, err
	})
}

func TestMemoryDoesNotGrowWithTheBundle(t *testing.T) {
	var live []uint64
	measure := bundle.Whole("", func(context.Context) ([]byte, error) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		live = append(live, stats.HeapAlloc)
		return nil, nil
	})
	var b bundle.Bundle
	for i := range 32 {
		b.Files = append(b.Files, noise(strconv.Itoa(i), 1<<19))
	}
	b.Files[1].Write, b.Files[31].Write = measure.Write, measure.Write
	_, err := b.WriteZip(t.Context(), io.Discard)
	if must(t, err); live[1] > live[0]+1<<20 {
		t.Errorf("the heap grew from %d to %d bytes", live[0], live[1])
	}
}
