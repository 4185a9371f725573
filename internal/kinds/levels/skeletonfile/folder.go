package skeletonfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// skeletonExtensions are those of files that must hold skeletons. Others, such
// as the licences and pictures that come with a game, may be anything.
var skeletonExtensions = []string{".layout", ".lay", ".map"}

// ReadAll returns the skeletons in files, and in the files at any depth of
// folders. It also returns the files in those folders that hold no
// skeletons. Hidden files are ignored.
func ReadAll(files fs.FS, paths []string) (skeletons []*mahjong.Skeleton, skipped []string, err error) {
	for _, path := range paths {
		names, isFolder, err := listFiles(files, path)
		if err != nil {
			return nil, nil, err
		}
		before := len(skeletons)
		for _, file := range names {
			found, err := Read(files, file)
			if isFolder && isUnrelatedFile(file, err) {
				skipped = append(skipped, file)
				continue
			}
			if err != nil {
				return nil, nil, err
			}
			if skeletons = append(skeletons, found...); len(skeletons) > MaxSkeletons {
				return nil, nil, fmt.Errorf("%s: this makes more than %d skeletons, which is the limit", file, MaxSkeletons)
			}
		}
		if len(skeletons) == before {
			return nil, nil, fmt.Errorf("%s: the folder holds no layout files", path)
		}
	}
	return skeletons, skipped, nil
}

func isUnrelatedFile(file string, err error) bool {
	return (errors.Is(err, ErrUnknownFormat) || errors.Is(err, userfile.ErrBinary)) &&
		!slices.Contains(skeletonExtensions, strings.ToLower(filepath.Ext(file)))
}

func listFiles(files fs.FS, path string) (names []string, isFolder bool, err error) {
	if info, err := fs.Stat(files, path); err != nil || !info.IsDir() {
		return []string{path}, false, nil //nolint:nilerr // Reading the file says what is wrong with it.
	}
	err = fs.WalkDir(files, path, func(file string, entry fs.DirEntry, err error) error {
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
		if err == nil && info.Mode().IsRegular() {
			names = append(names, file)
		}
		return err
	})
	return names, true, err
}
