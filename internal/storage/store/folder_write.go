package store

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"
	"time"
)

const (
	// scratchFolder, at the root, holds files while they are written, so that
	// a killed process leaves nothing in an order's folder.
	scratchFolder = ".tirada-tmp"
	// staleAfter is the age at which a temporary file counts as abandoned. A
	// writer that was only paused gets an error that passes on its next try.
	staleAfter = 10 * time.Minute
	// mostCachedBytes tells the records that are soon read again from an order's files.
	mostCachedBytes = 256 << 10
)

var (
	errNoExclusiveName = errors.New("this file system has neither hard links nor a rename that refuses to overwrite")
	errFolderRefused   = errors.New("a folder cannot be made there")
)

// write puts data in a temporary file, flushes it, and then gives it its name
// in one step that fails if the name is taken.
func (f *folder) write(ctx context.Context, key Key, data []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	target := f.Locate(key)
	scratch := filepath.Join(f.root, scratchFolder)
	f.removeStale(scratch)

	temporary := filepath.Join(scratch, rand.Text())
	defer os.Remove(temporary) //nolint:errcheck // It is gone after a rename, and removeStale gets it otherwise.

	err := makeFolder(scratch)
	if err == nil {
		err = writeAndSync(temporary, data)
	}
	if err == nil {
		err = makeFolder(filepath.Dir(target))
	}
	if err == nil {
		if err = publish(temporary, target); errors.Is(err, fs.ErrExist) {
			return f.explainExisting(key)
		}
	}
	if err == nil {
		err = f.syncFoldersOf(key)
	}
	if err != nil {
		return explainFileError("write", target, err)
	}
	return nil
}

// explainExisting returns the error for a key whose name is in use.
func (f *folder) explainExisting(key Key) error {
	target := f.Locate(key)
	if info, err := os.Stat(target); err != nil || !info.Mode().IsRegular() {
		return failure(ErrUnusable, "cannot write %s: something that is not a file has that name; move it away", target)
	}
	// The caller will build on this file, and its writer may have been killed
	// before it flushed the name.
	if err := f.syncFoldersOf(key); err != nil {
		return explainFileError("write", target, err)
	}
	return alreadyExists(target)
}

// syncFoldersOf flushes each folder from a key's up to the root: another writer
// may have made one of them a moment ago.
func (f *folder) syncFoldersOf(key Key) error {
	for dir := string(key); dir != "."; {
		dir = path.Dir(dir)
		if err := syncFolder(f.Locate(Key(dir))); err != nil {
			return err
		}
	}
	return nil
}

func writeAndSync(name string, data []byte) error {
	// Not os.CreateTemp, whose files only their owner can read.
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if len(data) > mostCachedBytes {
		dropFromCache(file)
	}
	return errors.Join(err, file.Close())
}

// makeFolder is [os.MkdirAll] with each new name flushed to disk.
func makeFolder(dir string) error {
	if info, err := os.Stat(dir); err == nil {
		if !info.IsDir() {
			return syscall.ENOTDIR
		}
		return nil
	}
	parent := filepath.Dir(dir)
	if parent != dir {
		if err := makeFolder(parent); err != nil {
			return err
		}
	}
	switch err := os.Mkdir(dir, 0o777); {
	case errors.Is(err, fs.ErrNotExist): // as below /proc, or through a dangling link
		return errFolderRefused
	case err != nil && !errors.Is(err, fs.ErrExist):
		return err
	}
	return syncFolder(parent)
}

// removeStale now and then removes what killed writers left behind. It is only
// housekeeping, so its errors do not fail a write.
func (f *folder) removeStale(scratch string) {
	now, due := time.Now(), f.nextCleanup.Load()
	if now.Unix() < due || !f.nextCleanup.CompareAndSwap(due, now.Add(staleAfter).Unix()) {
		return
	}
	leftovers, _ := os.ReadDir(scratch)
	for _, leftover := range leftovers {
		if info, err := leftover.Info(); err == nil && now.Sub(info.ModTime()) > staleAfter {
			_ = os.Remove(filepath.Join(scratch, leftover.Name()))
		}
	}
}
