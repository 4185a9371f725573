package orders

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/pkg/jobs"
)

// parallelReads hides the latency of S3 and keeps few files in memory.
const parallelReads = 8

// Verify compares an order's folder with its manifest, and returns a fault for
// each file that is missing, changed, truncated or not listed. An error means
// that it could not look.
func (o *Order) Verify(ctx context.Context, manifest jobs.Manifest) (faults []error, err error) {
	faults = make([]error, len(manifest.Files))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReads)
	for i, file := range manifest.Files {
		group.Go(func() (err error) {
			faults[i], err = o.verifyFile(groupCtx, file)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	faults = slices.DeleteFunc(faults, func(fault error) bool { return fault == nil })
	if manifest.Order != o.Name || manifest.Kind != o.Kind {
		faults = append(faults, fmt.Errorf("%s: it belongs to the %q order %q", o.Locate(jobs.ManifestFile), manifest.Kind, manifest.Order))
	}
	unlisted, err := o.unlisted(ctx, manifest)
	return append(faults, unlisted...), err
}

func (o *Order) verifyFile(ctx context.Context, file jobs.File) (fault, err error) {
	if !fs.ValidPath(file.Path) || strings.Contains(file.Path, "/") {
		return fmt.Errorf("%s: it lists %q, which is not in the order's folder", o.Locate(jobs.ManifestFile), file.Path), nil
	}
	data, err := o.Read(ctx, file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		fault = errors.New("the file is missing")
	case err != nil:
		return nil, err
	case len(data) != file.Bytes:
		fault = fmt.Errorf("the file has %d bytes and the manifest says %d", len(data), file.Bytes)
	case jobs.DigestOf(data) != file.SHA256:
		fault = errors.New("the file does not match its checksum in the manifest")
	default:
		fault = CheckWhole(file.Path, data)
	}
	if fault != nil {
		fault = fmt.Errorf("%s: %w", o.Locate(file.Path), fault)
	}
	return fault, nil
}

// unlisted finds batch files that the manifest leaves out, which could go to
// press unchecked. A user's own notes beside them are no fault.
func (o *Order) unlisted(ctx context.Context, manifest jobs.Manifest) ([]error, error) {
	listed := make(map[string]bool, len(manifest.Files))
	for _, file := range manifest.Files {
		listed[file.Path] = true
	}
	names, err := o.Files(ctx)
	var faults []error
	for _, name := range names {
		if !listed[name] && (name == jobs.OrderFile || strings.HasPrefix(name, "batch-")) {
			faults = append(faults, fmt.Errorf("%s: the manifest does not list this file", o.Locate(name)))
		}
	}
	return faults, err
}

// VerifyShape returns a fault for each file or count in which a manifest falls
// short of what the order asked for.
func (o *Order) VerifyShape(manifest jobs.Manifest, shape jobs.Shape) []error {
	var faults []error
	if manifest.Count != shape.Count() {
		faults = append(faults, fmt.Errorf("%s: it counts %d %s and the order is for %d", o.Locate(jobs.ManifestFile), manifest.Count, shape.Unit, shape.Count()))
	}
	listed := make(map[string]bool, len(manifest.Files))
	for _, file := range manifest.Files {
		listed[file.Path] = true
	}
	for _, name := range FileNames(shape) {
		if !listed[name] {
			faults = append(faults, fmt.Errorf("%s: the file is missing from the manifest", o.Locate(name)))
		}
	}
	return faults
}
