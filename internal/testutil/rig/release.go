package rig

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
)

// ReleaseCommit is the last release.
const ReleaseCommit = "1ceef3dc7f14ac7ddad1dcd7c890a7d6c3acc911"

// Released is like [Command] for the last release.
func Released(t testing.TB, name string) string {
	t.Helper()
	return filepath.Join(ReleaseDir(t), "bin", name)
}

var errNoHistory = errors.New("building the last release needs git and a full clone")

// ReleaseDir returns a folder with the release's source, and its programs in bin. It
// skips the test as [testutil.Missing] does if the checkout has no history.
func ReleaseDir(t testing.TB) string {
	t.Helper()
	dir, err := BuildRelease()
	if errors.Is(err, errNoHistory) {
		testutil.Missing(t, err.Error())
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// BuildRelease is [ReleaseDir] outside a test. The folder is kept in the user's
// cache, for each version of Go, so that benchmarks compare like with like.
func BuildRelease() (dir string, err error) { return cachedRelease() }

var cachedRelease = sync.OnceValues(func() (string, error) {
	if errRoot != nil {
		return "", errRoot
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "tirada", "releases", ReleaseCommit+"-"+runtime.Version()+"-"+runtime.GOOS+"-"+runtime.GOARCH)
	if exists(dir) {
		return dir, nil
	}
	// The build outlives the test that happens to ask first.
	return dir, buildRelease(context.Background(), dir)
})

// buildRelease makes dir appear whole or not at all, since a run may be killed
// and several checkouts share the cache.
func buildRelease(ctx context.Context, dir string) error {
	archive, err := RunTool(ctx, root, "git", "archive", "--format=zip", ReleaseCommit)
	if err != nil {
		return fmt.Errorf("%w: %w", errNoHistory, err)
	}
	source, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o777); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(dir), "partial-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(partial) //nolint:errcheck // What is left only takes up room in a cache.
	if err := os.CopyFS(partial, source); err != nil {
		return err
	}
	if _, err := RunTool(ctx, partial, "go", "build", "-race=false", "-buildvcs=false", "-ldflags=-w", "-o", "bin/", "./cmd/..."); err != nil {
		return err
	}
	if err := os.Rename(partial, dir); err != nil && !exists(dir) {
		return err
	}
	return nil
}

// RunTool runs a tool in dir and returns its standard output.
func RunTool(ctx context.Context, dir, tool string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return stdout, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
