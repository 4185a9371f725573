// Package audit checks stored orders: their files here, and their content through
// each kind's own checker.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/kinds/adapter"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// shownFaults is how many faults are named before the rest are only counted.
const shownFaults = 10

// Run writes what it checked to report, and returns the faults that it found.
func Run(ctx context.Context, kinds []adapter.Adapter, stored []*orders.Order, report io.Writer) error {
	manifests, err := readManifests(ctx, stored)
	if err != nil {
		return err
	}
	// A changed digit breaks a checksum too, but only the content names the card.
	var contentFaults, fileFaults []error
	var checking errgroup.Group
	checking.Go(func() error {
		contentFaults = checkContent(ctx, kinds, stored, report)
		return nil
	})
	checking.Go(func() (err error) {
		fileFaults, err = checkFiles(ctx, kinds, stored, manifests)
		return err
	})
	err = checking.Wait()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if faults := slices.Concat(contentFaults, fileFaults); err != nil || len(faults) > 0 {
		if len(faults) > shownFaults {
			faults = append(faults[:shownFaults], fmt.Errorf("and %d more faults", len(faults)-shownFaults))
		}
		return problem.Failure(errors.Join(append(faults, err)...))
	}
	files := 0
	for _, manifest := range manifests {
		files += len(manifest.Files)
	}
	_, err = fmt.Fprintf(report, "All %d files match their checksums. No fault found.\n", files)
	return err
}

func readManifests(ctx context.Context, stored []*orders.Order) ([]jobs.Manifest, error) {
	manifests := make([]jobs.Manifest, len(stored))
	for i, order := range stored {
		if slices.ContainsFunc(stored[:i], func(earlier *orders.Order) bool { return earlier.Locate("") == order.Locate("") }) {
			return nil, problem.BadInput(fmt.Errorf("%s is given twice, so all of it would count as repeated; give it once", order.Locate("")))
		}
		var err error
		if manifests[i], err = order.Manifest(ctx); errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf(`%s is missing, so the order is not complete; finish it with "producer retry %s"`, order.Locate(jobs.ManifestFile), order.Name)
		} else if err != nil {
			return nil, err
		}
	}
	return manifests, nil
}

func checkContent(ctx context.Context, kinds []adapter.Adapter, stored []*orders.Order, report io.Writer) (faults []error) {
	for _, kind := range kinds {
		own := slices.DeleteFunc(slices.Clone(stored), func(order *orders.Order) bool { return order.Kind != kind.Kind.Name() })
		if len(own) == 0 {
			continue
		}
		if fault := kind.Audit(ctx, own, report); fault != nil {
			faults = append(faults, fault)
		}
	}
	return faults
}

func checkFiles(ctx context.Context, kinds []adapter.Adapter, stored []*orders.Order, manifests []jobs.Manifest) (faults []error, _ error) {
	var known catalogue.Catalogue
	for _, kind := range kinds {
		known = append(known, kind.Kind)
	}
	for i, order := range stored {
		found, err := order.Verify(ctx, manifests[i])
		if faults = append(faults, found...); err != nil {
			return faults, err
		}
		// A customer gets the order's folder without the inputs beside it, and then
		// the kind's own count has to do.
		inputs, err := order.ReadInputs(ctx)
		if errors.Is(err, orders.ErrNoInput) {
			continue
		}
		if err != nil {
			return faults, err
		}
		plan, err := known.Plan(order.Order, inputs)
		if err != nil {
			return faults, fmt.Errorf("%s: %w", order.Locate(jobs.OrderFile), err)
		}
		faults = append(faults, order.VerifyShape(manifests[i], plan.Shape())...)
	}
	return faults, nil
}
