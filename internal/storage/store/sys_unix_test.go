//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestPublishOnLesserFileSystems(t *testing.T) {
	refuse := func(errno syscall.Errno) func(string, string) error {
		return func(string, string) error { return errno }
	}
	dir := t.TempDir()
	target := filepath.Join(dir, "target")
	// As on NFS, which has links but no exclusive rename.
	for _, try := range []struct {
		name string
		want error
	}{{"first", nil}, {"second", fs.ErrExist}} {
		source := filepath.Join(dir, try.name)
		if err := writeAndSync(source, []byte(try.name)); err != nil {
			t.Fatal(err)
		}
		err := publishBy(source, target, refuse(syscall.EINVAL), os.Link)
		if data, _ := os.ReadFile(target); !errors.Is(err, try.want) || string(data) != "first" {
			t.Errorf("%s: got %v and %q, want %v and the first file", try.name, err, data, try.want)
		}
	}

	err := publishBy("from", "to", refuse(syscall.EINVAL), refuse(syscall.EPERM))
	if err = explainFileError("write", "to", err); !errors.Is(err, ErrUnusable) {
		t.Errorf("with neither: got %v, want an unusable store", err)
	}
}

func TestFolderThatCannotBeWritten(t *testing.T) {
	dir := t.TempDir()
	if err := os.Chmod(dir, 0o500); err != nil {
		t.Fatal(err)
	}
	if os.Geteuid() == 0 { // Permissions do not stop root.
		dir = filepath.Join(dir, strings.Repeat("x", 300))
	}
	if err := Probe(t.Context(), &folder{root: dir, isLocal: filepath.IsLocal}); !errors.Is(err, ErrUnusable) || !strings.Contains(err.Error(), dir) {
		t.Errorf("got %v, want an unusable store, by name", err)
	}
	for _, errno := range []syscall.Errno{syscall.EACCES, syscall.EROFS} {
		if err := explainFileError("write", dir, &fs.PathError{Err: errno}); !errors.Is(err, ErrUnusable) {
			t.Errorf("got %v, want an unusable store", err)
		}
	}
}

// A print server often runs as another user.
func TestFilesFollowTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	f := &folder{root: t.TempDir(), isLocal: filepath.IsLocal}
	if err := f.Create(t.Context(), "order/file", nil); err != nil {
		t.Fatal(err)
	}
	for key, want := range map[Key]fs.FileMode{"order": 0o750, "order/file": 0o640} {
		if info, err := os.Stat(f.Locate(key)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v (%v), want mode %v", key, info, err, want)
		}
	}
}
