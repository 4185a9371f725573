package skeletonfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// skeletonExtensions are those of files that must hold skeletons. Others, such
// as the licences and pictures that come with a game, may be anything.
var skeletonExtensions = []string{".layout", ".lay", ".map"}

// ReadAll returns the skeletons in files, and in the files at any depth of
// folders. A warning names what else those folders hold, except hidden files.
func ReadAll(files fs.FS, paths []string) (skeletons []*mahjong.Skeleton, warnings problem.Warnings, _ error) {
	var skipped []string
	for _, path := range paths {
		names, isFolder, err := listFiles(files, path, &warnings)
		if err != nil {
			return nil, warnings, err
		}
		before := len(skeletons)
		for _, file := range names {
			found, fileWarnings, err := Read(files, file)
			if isFolder && isUnrelatedFile(file, err) {
				skipped = append(skipped, file)
				continue
			}
			if warnings = append(warnings, fileWarnings...); err != nil {
				return nil, warnings, err
			}
			if skeletons = append(skeletons, found...); len(skeletons) > MaxSkeletons {
				return nil, warnings, fmt.Errorf("%s: this makes more than %d skeletons, which is the limit", file, MaxSkeletons)
			}
		}
		if len(skeletons) == before {
			return nil, warnings, fmt.Errorf("%s: the folder holds no layout files", path)
		}
	}
	if len(skipped) > 0 {
		warnings.Add("", "", "left out files that are not layouts: %s", strings.Join(skipped, ", "))
	}
	return skeletons, warnings, nil
}

func isUnrelatedFile(file string, err error) bool {
	return (errors.Is(err, ErrUnknownFormat) || errors.Is(err, userfile.ErrBinary)) &&
		!slices.Contains(skeletonExtensions, strings.ToLower(filepath.Ext(file)))
}

func listFiles(files fs.FS, path string, warnings *problem.Warnings) (names []string, isFolder bool, err error) {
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
		switch {
		case err != nil:
			return err
		case info.Mode().IsRegular():
			names = append(names, file)
		case info.IsDir() && !entry.IsDir():
			warnings.Add("", file, "left out this link to a folder; name it too if it holds layouts")
		}
		return nil
	})
	return names, true, err
}
