package store

import (
	"io/fs"
	"slices"
	"strings"
)

// checkFolderKey refuses keys that could leave the store, or that would mean
// different things in a bucket and on some file system.
func checkFolderKey(key Key) error {
	name := string(key)
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\\\x00") || slices.Contains(strings.Split(name, "/"), scratchFolder) {
		return invalidKey(key)
	}
	return nil
}

// checkFileKey also refuses the root, which is no file.
func checkFileKey(key Key) error {
	if key == "." {
		return invalidKey(key)
	}
	return checkFolderKey(key)
}

func invalidKey(key Key) error {
	return failure(fs.ErrInvalid, "%q cannot name a stored file", key)
}

func sortByKey(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(string(a.Key), string(b.Key)) })
}
