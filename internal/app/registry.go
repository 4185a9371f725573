package app

import (
	"context"

	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// Registries describes the named registries in a folder or at an s3:// location.
func (a App) Registries(ctx context.Context, location string) ([]registry.Summary, error) {
	s, err := a.OpenStore(location)
	if err != nil {
		return nil, err
	}
	summaries, err := registry.List(ctx, s, a.Kinds.Catalogue())
	if err != nil || len(summaries) > 0 {
		return summaries, unusableIsBadInput(err)
	}
	// A wrong location must not pass for one that has no registries.
	if folders, err := s.Folders(ctx, "."); err != nil || len(folders) > 0 {
		return summaries, err
	}
	return nil, holdsNoOrders(s)
}

// CheckRegistry compares a registry with the files of its orders, and writes nothing.
func (a App) CheckRegistry(ctx context.Context, location string, name jobs.Name) (registry.Report, error) {
	s, err := a.OpenStore(location)
	if err != nil {
		return registry.Report{}, err
	}
	if err := registry.CheckKnown(ctx, s, name); err != nil {
		return registry.Report{}, unusableIsBadInput(err)
	}
	return registry.Check(ctx, s, name, a.plan, a.Kinds.Catalogue())
}

// RebuildRegistry restores what a registry has lost from the files of its orders.
// The report's faults are what it could not mend.
func (a App) RebuildRegistry(ctx context.Context, location string, name jobs.Name, policy registry.LossPolicy) (registry.Report, error) {
	s, err := a.OpenStore(location)
	if err == nil {
		err = registry.CheckKnown(ctx, s, name)
	}
	if err == nil {
		err = store.Probe(ctx, s)
	}
	if err != nil {
		return registry.Report{}, unusableIsBadInput(err)
	}
	return registry.Rebuild(ctx, s, name, a.plan, a.Kinds.Catalogue(), policy)
}

func (a App) plan(order jobs.Order, inputs jobs.Inputs) (registry.Plan, error) {
	return a.Kinds.Catalogue().Plan(order, inputs)
}
