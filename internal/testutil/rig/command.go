package rig

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// builds maps a package's path to its build, a func() (string, error) that does
// the work once.
var builds sync.Map

// Command returns the path of the project's cmd/NAME. It is built once for each
// test binary, all commands into one folder, and with the race detector only if
// TIRADA_RACE=1.
func Command(t testing.TB, name string) string {
	t.Helper()
	return build(t, "./cmd/"+name, name, os.Getenv("TIRADA_RACE") == "1")
}

// Build is like [Command] for any main package that the module can import.
func Build(t testing.TB, pkg, name string) string {
	t.Helper()
	return build(t, pkg, name, false)
}

// Root returns the checkout's top folder.
func Root(t testing.TB) string {
	t.Helper()
	if errRoot != nil {
		t.Fatal(errRoot)
	}
	return root
}

// The root is found before any test can change the working folder.
var root, errRoot = FindRoot()

// FindRoot is [Root] outside a test.
func FindRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("no go.mod lies above the working folder; run this from the checkout")
}

func build(t testing.TB, pkg, name string, race bool) string {
	t.Helper()
	checkout := Root(t)
	once, _ := builds.LoadOrStore(pkg, sync.OnceValues(func() (string, error) {
		dir, err := binFolder()
		if err != nil {
			return "", err
		}
		path := filepath.Join(dir, name)
		if runtime.GOOS == "windows" {
			path += ".exe"
		}
		// Another package of this run may have built it already.
		if shared := sharedPath(path); os.Link(shared, path) != nil {
			// An explicit -race overrides GOFLAGS, and -w halves the time to link.
			// The build outlives the test that happens to ask first.
			cmd := exec.CommandContext(context.Background(), "go", "build", fmt.Sprintf("-race=%t", race), "-ldflags=-w", "-o", path, pkg)
			cmd.Dir = checkout
			if out, err := cmd.CombinedOutput(); err != nil {
				return "", fmt.Errorf("build %s: %w\n%s", pkg, err, out)
			}
			_ = os.Link(path, shared) // If that fails, the next package builds its own.
		}
		if strings.HasPrefix(pkg, "./") {
			err = dependOnSources(checkout)
		}
		return path, err
	}))
	path, err := once.(func() (string, error))()
	must(t, err)
	return path
}

// binFolder lies beside the test binary when "go test" made that, since it then
// removes both, even after a panic.
var binFolder = sync.OnceValues(func() (string, error) {
	parent := ""
	if self, err := os.Executable(); err == nil && strings.Contains(self, "go-build") {
		parent = filepath.Dir(self)
	}
	return os.MkdirTemp(parent, "tirada-bin-")
})

// sharedPath returns a program's place in the folder of the whole "go test" run, or "" if
// there is none.
func sharedPath(program string) string {
	if run := filepath.Dir(filepath.Dir(filepath.Dir(program))); strings.HasPrefix(filepath.Base(run), "go-build") {
		return filepath.Join(run, "tirada-"+filepath.Base(program))
	}
	return ""
}

// dependOnSources opens every source folder. "go test" notes what a test opens,
// and would otherwise replay a cached pass after the commands have changed.
func dependOnSources(checkout string) error {
	for _, top := range []string{"cmd", "deploy", "internal", "pkg"} {
		err := filepath.WalkDir(filepath.Join(checkout, top), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			return err
		}
	}
	return nil
}
