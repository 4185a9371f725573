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
func ReadAll(files fs.FS, paths []string, rules mahjong.Rules) (skeletons []*mahjong.Skeleton, warnings problem.Warnings, _ error) {
	var skipped []string
	for _, path := range paths {
		listing, err := userfile.List(files, path)
		if err != nil {
			return nil, warnings, err
		}
		for _, link := range listing.Links {
			warnings.Add("", link, "left out this link to a folder; name it too if it holds layouts")
		}
		before := len(skeletons)
		for _, file := range listing.Files {
			found, fileWarnings, err := Read(files, file, rules)
			if listing.IsFolder && isUnrelatedFile(file, err) {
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
