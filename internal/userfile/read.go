// Package userfile reads the files that users bring, however their editor or
// spreadsheet saved them.
package userfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/charmap"
)

// Read returns the content of a file or pipe of at most limit bytes. Its errors
// name the path, and match [fs.ErrNotExist] if there is no such file.
func Read(files fs.FS, path string, limit int) ([]byte, error) {
	// Stat comes first because merely opening some devices blocks.
	info, err := fs.Stat(files, path)
	switch {
	case err != nil:
		return nil, explain(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a file in it", path)
	case info.Mode()&fs.ModeDevice != 0:
		return nil, fmt.Errorf("%s is a device; name a file", path)
	case info.Size() > int64(limit):
		return nil, TooLarge(path, limit)
	}

	file, err := files.Open(path)
	if err != nil {
		return nil, explain(path, err)
	}
	defer file.Close()

	// A pipe has no size, and a file may grow.
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, explain(path, err)
	}
	if len(data) > limit {
		return nil, TooLarge(path, limit)
	}
	return data, nil
}

// ReadText is [Read] and then [DecodeFile].
func ReadText(files fs.FS, path string, limit int) (Text, error) {
	data, err := Read(files, path, limit)
	if err != nil {
		return Text{}, err
	}
	return DecodeFile(path, data)
}

// DecodeFile is [Decode] for files whose encoding a user cannot name: one that is
// not Unicode is read as Windows-1252. Its errors name the path.
func DecodeFile(path string, data []byte) (Text, error) {
	text, err := Decode(data, charmap.Windows1252)
	if err != nil {
		return Text{}, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// explain drops the name of the system call, which means nothing to a user.
func explain(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w; check the name and the folder", path, fs.ErrNotExist)
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s cannot be read: %w", path, err)
}

// TooLarge is the error of [Read] for a file that is over its limit.
func TooLarge(path string, limit int) error {
	size := fmt.Sprintf("%d bytes", limit)
	switch {
	case limit%(1<<20) == 0:
		size = fmt.Sprintf("%d MiB", limit>>20)
	case limit%(1<<10) == 0:
		size = fmt.Sprintf("%d KiB", limit>>10)
	}
	return fmt.Errorf("%s is larger than the limit of %s; check that it is the right file, or make it smaller", path, size)
}
