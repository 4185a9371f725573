// Package bundle writes a set of files as a zip archive or a folder, one file at
// a time, with a list of their checksums. A bundle is whole or plainly unfinished.
package bundle

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"
)

// ChecksumsFile is a bundle's last file, in the format of sha256sum.
const ChecksumsFile = "SHA256SUMS"

// A File is made only when its turn comes, so a bundle's size costs no memory.
type File struct {
	// Name has "/" between its parts.
	Name  string
	Write func(context.Context, io.Writer) error
}

// Whole returns a file whose content is made in one piece.
func Whole(name string, content func(context.Context) ([]byte, error)) File {
	return File{name, func(ctx context.Context, w io.Writer) error {
		data, err := content(ctx)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}}
}

// Bytes returns a file whose content is at hand.
func Bytes(name string, data []byte) File {
	return Whole(name, func(context.Context) ([]byte, error) { return data, nil })
}

// A Bundle is files in the order in which they are written.
type Bundle struct {
	Files []File
	// Date is that of the files in an archive, which so has the same bytes each time.
	Date time.Time
}

// Totals count what was written, before compression.
type Totals struct {
	Files int
	Bytes int64
}

// An addFunc stores what write writes under a name.
type addFunc func(name string, write func(io.Writer) error) error

// writeFiles adds each file, and then their checksums.
func (b Bundle) writeFiles(ctx context.Context, add addFunc) (totals Totals, _ error) {
	if err := b.checkNames(); err != nil {
		return Totals{}, err
	}
	var sums bytes.Buffer
	last := Whole(ChecksumsFile, func(context.Context) ([]byte, error) { return sums.Bytes(), nil })
	for _, file := range append(slices.Clip(b.Files), last) {
		digest := sha256.New()
		err := add(file.Name, func(w io.Writer) error { return file.Write(ctx, io.MultiWriter(w, digest, byteCounter{&totals.Bytes})) })
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		if err != nil {
			return Totals{}, err
		}
		totals.Files++
		fmt.Fprintf(&sums, "%x  %s\n", digest.Sum(nil), file.Name)
	}
	return totals, nil
}

// checkNames refuses a name that could leave the folder, replace another file or
// break a line of the checksums.
func (b Bundle) checkNames() error {
	taken := map[string]bool{ChecksumsFile: true}
	for _, file := range b.Files {
		if !fs.ValidPath(file.Name) || strings.ContainsAny(file.Name, "\\:\r\n") || taken[file.Name] {
			return fmt.Errorf("%.80q cannot name a file here, or names two", file.Name)
		}
		taken[file.Name] = true
	}
	return nil
}

type byteCounter struct{ total *int64 }

func (c byteCounter) Write(p []byte) (int, error) {
	*c.total += int64(len(p))
	return len(p), nil
}
