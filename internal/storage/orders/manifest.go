package orders

import (
	"bytes"
	"errors"
	"path"

	"github.com/tirada/tirada/pkg/jobs"
)

// FileNames returns what the manifest of an order of that shape lists, in order.
func FileNames(shape jobs.Shape) []string {
	names := []string{jobs.OrderFile}
	for i := range shape.Sizes {
		names = append(names, jobs.BatchFile(i+1, shape.DataExtension))
		if shape.PrintsBatches {
			names = append(names, jobs.BatchFile(i+1, "pdf"))
		}
	}
	return append(names, shape.FinalFiles...)
}

// ManifestEntry returns a file's entry in a manifest.
func ManifestEntry(name string, data []byte) jobs.File {
	return jobs.File{Path: name, Bytes: len(data), SHA256: jobs.DigestOf(data)}
}

// CheckWhole returns an error if a file's name says PDF and its content does not
// start and end as one.
func CheckWhole(name string, data []byte) error {
	if path.Ext(name) != ".pdf" {
		return nil
	}
	if !bytes.HasPrefix(data, []byte("%PDF-")) || !bytes.HasSuffix(bytes.TrimSpace(data), []byte("%%EOF")) {
		return errors.New("the PDF is truncated or is not a PDF")
	}
	return nil
}
