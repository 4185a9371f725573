package bundle

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
)

// unfinished is in the name of whatever is still being written. Only a process
// that is killed leaves such a thing behind.
const unfinished = "unfinished"

// Save writes the bundle to disk: as an archive if path ends in ".zip", and
// otherwise as a folder, which may exist if it is empty. It replaces nothing, and
// the result gets its name only when it is whole.
func (b Bundle) Save(ctx context.Context, path string) (Totals, error) {
	path = filepath.Clean(path)
	isZip := strings.EqualFold(filepath.Ext(path), ".zip")
	switch _, err := os.Lstat(path); {
	case err == nil && !isZip && isEmptyFolder(path):
		return b.fillFolder(ctx, path)
	case err == nil:
		return Totals{}, problem.BadInput(errTaken(path))
	case !errors.Is(err, fs.ErrNotExist):
		return Totals{}, cannotCreate(path, err)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Totals{}, cannotCreate(path, err)
	}
	temporary := fmt.Sprintf("%s.%s-%.6s", path, unfinished, rand.Text())
	if isZip {
		return b.saveZip(ctx, temporary, path)
	}
	// Renaming a folder fails if its new name is taken.
	return b.saveFolder(ctx, temporary, path, func() error { return os.Rename(temporary, path) })
}

func (b Bundle) saveZip(ctx context.Context, temporary, path string) (totals Totals, _ error) {
	file, err := createNew(temporary)
	if err != nil {
		return Totals{}, cannotCreate(path, err)
	}
	defer os.Remove(temporary) //nolint:errcheck // It is gone after the rename, and its name says what it is.
	err = fill(file, func(w io.Writer) (err error) {
		totals, err = b.WriteZip(ctx, w)
		return err
	})
	if err != nil {
		return Totals{}, err
	}
	// Renaming a file replaces another, so the name is taken first.
	reserved, err := createNew(path)
	if errors.Is(err, fs.ErrExist) {
		return Totals{}, errTaken(path)
	} else if err != nil {
		return Totals{}, err
	}
	if err := errors.Join(reserved.Close(), os.Rename(temporary, path)); err != nil {
		return Totals{}, errors.Join(err, os.Remove(path))
	}
	return totals, nil
}

// saveFolder writes the files to a new temporary folder, and calls publish to get
// them to path.
func (b Bundle) saveFolder(ctx context.Context, temporary, path string, publish func() error) (Totals, error) {
	if err := os.Mkdir(temporary, 0o777); err != nil {
		return Totals{}, cannotCreate(path, err)
	}
	defer os.RemoveAll(temporary) //nolint:errcheck // Its name says what it is.
	totals, err := b.writeFiles(ctx, func(name string, write func(io.Writer) error) error {
		name = filepath.Join(temporary, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		file, err := createNew(name)
		if err != nil {
			return err
		}
		return fill(file, write)
	})
	if err == nil {
		err = publish()
	}
	if errors.Is(err, fs.ErrExist) {
		err = errTaken(path)
	}
	return totals, err
}

// fillFolder is for a folder that exists, which cannot be swapped for another: it
// may be a drive, or the current folder. The files move up into it in their order.
func (b Bundle) fillFolder(ctx context.Context, path string) (Totals, error) {
	// The fixed name keeps a second writer out.
	temporary := filepath.Join(path, unfinished)
	return b.saveFolder(ctx, temporary, path, func() error {
		if entries, err := os.ReadDir(path); err != nil || len(entries) > 1 {
			return errors.Join(err, fs.ErrExist)
		}
		moved := map[string]bool{}
		for _, file := range append(slices.Clip(b.Files), File{Name: ChecksumsFile}) {
			top, _, _ := strings.Cut(file.Name, "/")
			if moved[top] {
				continue
			}
			moved[top] = true
			if err := os.Rename(filepath.Join(temporary, top), filepath.Join(path, top)); err != nil {
				return err
			}
		}
		return nil
	})
}

func isEmptyFolder(path string) bool {
	// Opening a pipe to list it would hang.
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return false
	}
	entries, err := os.ReadDir(path)
	return err == nil && len(entries) == 0
}

func createNew(name string) (*os.File, error) {
	return os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// fill writes a file, flushes it to disk and closes it.
func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(file, 64<<10)
	err := write(buffered)
	if err == nil {
		err = errors.Join(buffered.Flush(), file.Sync())
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

func errTaken(path string) error {
	return fmt.Errorf("%s already exists, and is left as it is; give a new name or an empty folder", path)
}

// cannotCreate leaves out the temporary name, which would only confuse.
func cannotCreate(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return problem.BadInput(fmt.Errorf("cannot create %s: %w; choose another place", path, err))
}
