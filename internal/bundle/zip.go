package bundle

import (
	"archive/zip"
	"context"
	"io"
	"time"

	"github.com/klauspost/compress/flate"
)

// earliestZipDate is the first that the format can hold.
var earliestZipDate = time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)

// WriteZip streams the bundle as a zip archive. After an error the archive has no
// directory, so no program takes it for a whole one.
func (b Bundle) WriteZip(ctx context.Context, w io.Writer) (Totals, error) {
	// PDFs are deflated too: some readers refuse a stored file whose size follows it.
	compressor, err := flate.NewWriter(nil, flate.BestSpeed)
	if err != nil {
		return Totals{}, err
	}
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(entry io.Writer) (io.WriteCloser, error) {
		compressor.Reset(entry)
		return compressor, nil
	})
	date := b.Date.UTC()
	if date.Before(earliestZipDate) {
		date = earliestZipDate
	}
	totals, err := b.writeFiles(ctx, func(name string, write func(io.Writer) error) error {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date}
		header.SetMode(0o644)
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		return write(entry)
	})
	if err != nil {
		return Totals{}, err
	}
	return totals, archive.Close()
}
