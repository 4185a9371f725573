package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// An Audit is the result of checking orders from their stored files alone.
type Audit struct {
	// Findings has what was measured, for each kind among the orders.
	Findings []kinds.Findings
	// Files counts those whose checksums were compared.
	Files int
	// Faults is empty if the orders are sound.
	Faults []error
}

// FindingsOf returns what an audit measured of one kind, or the zero value.
func FindingsOf[F kinds.Findings](audit Audit) (own F) {
	for _, findings := range audit.Findings {
		if found, ok := findings.(F); ok {
			return found
		}
	}
	return own
}

// Audit checks complete orders, each alone and all against each other. An error
// means that it could not look at everything, and comes with what it had found.
func (a App) Audit(ctx context.Context, coverage orders.Coverage, audited ...Order) (Audit, error) {
	stored := make([]*orders.Order, len(audited))
	for i, order := range audited {
		stored[i] = order.stored
	}
	manifests, err := readManifests(ctx, stored)
	if err != nil {
		return Audit{}, err
	}
	// A changed digit breaks a checksum too, but only the content names the card.
	var audit Audit
	var checking sync.WaitGroup
	checking.Go(func() { audit.Findings, audit.Faults = checkContent(ctx, a.Kinds, stored, coverage) })
	fileFaults, err := checkFiles(ctx, a.Kinds.Catalogue(), stored, manifests)
	if checking.Wait(); ctx.Err() != nil {
		return Audit{}, context.Cause(ctx)
	}
	audit.Faults = append(audit.Faults, fileFaults...)
	for _, manifest := range manifests {
		audit.Files += len(manifest.Files)
	}
	return audit, err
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

func checkContent(ctx context.Context, known kinds.List, stored []*orders.Order, coverage orders.Coverage) (findings []kinds.Findings, faults []error) {
	for _, kind := range known {
		own := slices.DeleteFunc(slices.Clone(stored), func(order *orders.Order) bool { return order.Kind != kind.Name() })
		if len(own) == 0 {
			continue
		}
		found, fault := kind.Audit(ctx, own, coverage)
		if findings = append(findings, found); fault != nil {
			faults = append(faults, fault)
		}
	}
	return findings, faults
}

func checkFiles(ctx context.Context, known catalogue.Catalogue, stored []*orders.Order, manifests []jobs.Manifest) (faults []error, _ error) {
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
