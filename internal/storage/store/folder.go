package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
)

// A folder is a store on a file system.
type folder struct {
	root string
	// isLocal is [filepath.IsLocal], which tests replace with that of Windows.
	isLocal func(string) bool
	// nextCleanup is when to look for stale temporary files, in Unix seconds.
	nextCleanup atomic.Int64
}

func openFolder(root string) (Store, error) {
	if info, err := os.Stat(root); err == nil && !info.IsDir() {
		return nil, failure(ErrUnusable, "%s is a file; give a folder", root)
	}
	return &folder{root: filepath.Clean(root), isLocal: filepath.IsLocal}, nil
}

func (f *folder) Locate(key Key) string {
	return filepath.Join(f.root, filepath.FromSlash(string(key)))
}

// path returns where a key is, once check and the operating system accept it.
func (f *folder) path(ctx context.Context, key Key, check func(Key) error) (string, error) {
	if err := check(key); err != nil {
		return "", err
	}
	// Of valid keys, only Windows refuses any: those with a part such as NUL or C:x.
	for part := range strings.SplitSeq(string(key), "/") {
		if !f.isLocal(part) {
			return "", failure(fs.ErrInvalid, "Windows reserves the name %q, so nothing in %s can have it; choose another name", part, f.root)
		}
	}
	return f.Locate(key), ctx.Err()
}

func (f *folder) Create(ctx context.Context, key Key, data []byte) error {
	path, err := f.path(ctx, key, checkFileKey)
	if err != nil {
		return err
	}
	// Looking first saves a write, and gives the right answer on a full disk.
	if _, err := os.Lstat(path); err == nil {
		return f.explainExisting(key)
	}
	return f.write(ctx, key, data)
}

func (f *folder) Read(ctx context.Context, key Key) ([]byte, error) {
	path, err := f.path(ctx, key, checkFileKey)
	if err != nil {
		return nil, err
	}
	// A folder is no file, as in a bucket, and opening a pipe would hang.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, notFound(path)
	}
	data, err := os.ReadFile(path)
	if isAbsent(err) {
		return nil, notFound(path)
	}
	if err != nil {
		return nil, explainFileError("read", path, err)
	}
	return data, nil
}

func (f *folder) List(ctx context.Context, below Key) ([]Entry, error) {
	dir, err := f.path(ctx, below, checkFolderKey)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	// Unlike filepath.WalkDir, this follows a link at the top of the walk.
	err = fs.WalkDir(os.DirFS(f.root), string(below), func(name string, found fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return unlessAbsent(err)
		case found.IsDir() && found.Name() == scratchFolder:
			return fs.SkipDir
		case found.IsDir() || Key(name) == below:
			return ctx.Err()
		}
		info, err := os.Stat(f.Locate(Key(name)))
		if err == nil && info.Mode().IsRegular() {
			entries = append(entries, Entry{Key: Key(name), Size: info.Size(), Modified: info.ModTime()})
		}
		return unlessAbsent(err)
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, explainFileError("list", dir, err)
	}
	sortByKey(entries)
	return entries, nil
}

func (f *folder) Folders(ctx context.Context, below Key) ([]string, error) {
	dir, err := f.path(ctx, below, checkFolderKey)
	if err != nil {
		return nil, err
	}
	found, err := os.ReadDir(dir)
	if unlessAbsent(err) != nil {
		return nil, explainFileError("list", dir, err)
	}
	var names []string
	for _, entry := range found {
		if checkFileKey(Key(entry.Name())) == nil && canEnter(filepath.Join(dir, entry.Name())) {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// canEnter is true of a folder or a link to one, and false of lost+found.
func canEnter(dir string) bool {
	info, err := os.Stat(dir + string(filepath.Separator) + ".")
	return err == nil && info.IsDir()
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func unlessAbsent(err error) error {
	if isAbsent(err) {
		return nil
	}
	return err
}

// explainFileError words a system error for the user, and gives it its class.
func explainFileError(verb, path string, err error) error {
	// The error's own text names a temporary file, which would only confuse.
	cause := err
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		cause = errno
	}
	what := fmt.Sprintf("cannot %s %s: %v", verb, path, cause)
	switch {
	case isFull(err):
		return failure(ErrFull, "%s; storage is full, so free some space", what)
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return failure(ErrUnusable, "%s; check the folder's owner and permissions, or choose another", what)
	case errors.Is(err, syscall.EXDEV):
		return failure(ErrUnusable, "%s; keep everything below the output folder on one file system", what)
	case errors.Is(err, errNoExclusiveName), errors.Is(err, errFolderRefused), errors.Is(err, syscall.ENOTDIR),
		errors.Is(err, syscall.ENAMETOOLONG), errors.Is(err, syscall.ELOOP), errors.Is(err, syscall.EINVAL), errors.Is(err, syscall.EFBIG):
		return failure(ErrUnusable, "%s; choose another folder", what)
	default:
		return failure(nil, "%s", what)
	}
}
