package orders

import (
	"cmp"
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
	if fault := o.checkOwn(manifest); fault != nil {
		faults = append(faults, fault)
	}
	unlisted, err := o.unlisted(ctx, manifest)
	return append(faults, unlisted...), err
}

// Verifying returns the order with a Read that fails on any file which is not as
// the manifest lists it. It has read order.json that way.
func (o *Order) Verifying(ctx context.Context, manifest jobs.Manifest) (*Order, error) {
	verifying := *o
	verifying.listed = make(map[string]jobs.File, len(manifest.Files))
	fault := o.checkOwn(manifest)
	for _, file := range manifest.Files {
		fault, verifying.listed[file.Path] = cmp.Or(fault, o.checkPath(file)), file
	}
	if fault != nil {
		return nil, fmt.Errorf("%w; put the original back", fault)
	}
	if _, err := verifying.Read(ctx, jobs.OrderFile); err != nil {
		return nil, err
	}
	return &verifying, nil
}

func (o *Order) checkOwn(manifest jobs.Manifest) error {
	if manifest.Order != o.Name || manifest.Kind != o.Kind {
		return fmt.Errorf("%s: it belongs to the %q order %q", o.Locate(jobs.ManifestFile), manifest.Kind, manifest.Order)
	}
	return nil
}

func (o *Order) checkPath(file jobs.File) error {
	if !fs.ValidPath(file.Path) || strings.Contains(file.Path, "/") {
		return fmt.Errorf("%s: it lists %q, which is not in the order's folder", o.Locate(jobs.ManifestFile), file.Path)
	}
	return nil
}

// compare says how a file differs from its entry in the manifest, if it does.
func compare(file jobs.File, data []byte) error {
	switch {
	case len(data) != file.Bytes:
		return fmt.Errorf("the file has %d bytes and the manifest says %d", len(data), file.Bytes)
	case jobs.DigestOf(data) != file.SHA256:
		return errors.New("the file does not match its checksum in the manifest")
	default:
		return CheckWhole(file.Path, data)
	}
}

func (o *Order) verifyFile(ctx context.Context, file jobs.File) (fault, err error) {
	if fault := o.checkPath(file); fault != nil {
		return fault, nil
	}
	data, err := o.Read(ctx, file.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		fault = errors.New("the file is missing")
	case err != nil:
		return nil, err
	default:
		fault = compare(file, data)
	}
	if fault != nil {
		fault = fmt.Errorf("%s: %w", o.Locate(file.Path), fault)
	}
	return fault, nil
}

// unlisted finds batch files that the manifest leaves out, which could go to
// press unchecked. A user's own notes beside them are no fault.
func (o *Order) unlisted(ctx context.Context, manifest jobs.Manifest) ([]error, error) {
	listed := pathsIn(manifest)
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
	listed := pathsIn(manifest)
	for _, name := range FileNames(shape) {
		if !listed[name] {
			faults = append(faults, fmt.Errorf("%s: the file is missing from the manifest", o.Locate(name)))
		}
	}
	return faults
}

func pathsIn(manifest jobs.Manifest) map[string]bool {
	paths := make(map[string]bool, len(manifest.Files))
	for _, file := range manifest.Files {
		paths[file.Path] = true
	}
	return paths
}
