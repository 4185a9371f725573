package userfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "words.txt")
	if err := os.WriteFile(path, []byte("cat\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := ReadText(Disk, path, 5); err != nil || text.Content != "cat\n" {
		t.Errorf("at the limit: got %+v, %v", text, err)
	}
	for path, want := range map[string]string{path: "limit of 4 bytes", folder: "is a folder", os.DevNull: "is a device"} {
		if _, err := Read(Disk, path, 4); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if _, err := Read(Disk, path+"x", 4); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: got %v", err)
	}
}
