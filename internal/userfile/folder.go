package userfile

import (
	"io/fs"
	"strings"
)

// A Listing is what a path stands for: itself, or the contents of a folder.
type Listing struct {
	IsFolder bool
	// Files are those at any depth, in order of name, without the hidden ones.
	Files []string
	// Links lead to other folders, and were not followed.
	Links []string
}

// List returns the files that a path stands for. It leaves it to [Read] to say
// what is wrong with a path that is not a folder.
func List(files fs.FS, path string) (Listing, error) {
	if info, err := fs.Stat(files, path); err != nil || !info.IsDir() {
		return Listing{Files: []string{path}}, nil //nolint:nilerr // See above.
	}
	listing := Listing{IsFolder: true}
	err := fs.WalkDir(files, path, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == path {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if hidden {
			return nil
		}
		info, err := fs.Stat(files, file)
		switch {
		case err != nil:
			return err
		case info.Mode().IsRegular():
			listing.Files = append(listing.Files, file)
		case info.IsDir() && !entry.IsDir():
			listing.Links = append(listing.Links, file)
		}
		return nil
	})
	return listing, err
}
