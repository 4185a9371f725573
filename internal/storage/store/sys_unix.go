//go:build unix

package store

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// publish gives a file its name, unless the name is taken. FAT and SMB have no
// hard links, and NFS has no exclusive rename, so it tries both.
func publish(temporary, target string) error {
	return publishBy(temporary, target, renameExclusive, os.Link)
}

func publishBy(temporary, target string, rename, link func(from, to string) error) error {
	err := rename(temporary, target)
	if isUnsupported(err) {
		err = link(temporary, target)
	}
	if isUnsupported(err) {
		return errNoExclusiveName
	}
	return err
}

// isUnsupported counts EPERM, which is how Linux refuses a link on FAT. Missing
// permissions are EACCES.
func isUnsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) || errors.Is(err, syscall.EPERM)
}

// syncFolder flushes the names in a folder, where that can be done: some
// network file systems cannot, and a drop folder cannot be opened.
func syncFolder(dir string) error {
	file, err := os.Open(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	if err = file.Sync(); isUnsupported(err) {
		err = nil
	}
	return errors.Join(err, file.Close())
}

func isFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
