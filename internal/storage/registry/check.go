package registry

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Report is the result of checking or rebuilding a registry.
type Report struct {
	Summary
	// Orders counts those with a batch in the log, and Compared the data files that
	// were compared with it.
	Orders, Compared int
	// Restored and GivenUp count the entries that a rebuild wrote: from data files,
	// and in place of those that it could not restore.
	Restored, GivenUp int
	// NumbersRestored counts the orders whose numbers it recorded.
	NumbersRestored int
	// Faults is empty if the registry is sound.
	Faults []error
	// Warnings tell of losses that were accepted, and of what could not be compared.
	Warnings problem.Warnings
}

// CheckKnown returns an error marked [problem.NotFound] unless a registry exists or an
// order names it.
func CheckKnown(ctx context.Context, s store.Store, name jobs.Name) error {
	if err := name.Validate(); err != nil {
		return problem.NotFound(err)
	}
	names, err := Names(ctx, s)
	if err != nil || slices.Contains(names, name) {
		return err
	}
	found, err := scanOrders(ctx, s)
	switch {
	case err != nil || found.members[name] != nil:
		return err
	case len(names) == 0:
		return problem.NotFound(fmt.Errorf("%s: there is no such registry in %s, nor any other; give the folder that holds the orders", name, s.Locate(".")))
	default:
		return problem.NotFound(fmt.Errorf("%s: there is no such registry in %s; give one of %s", name, s.Locate("."), listNames(names)))
	}
}

// Check compares a registry's log with its receipts and with the data files of every
// order in the store. It writes nothing. An error means that it could not look.
func Check(ctx context.Context, s store.Store, name jobs.Name, planner Planner, kinds Kinds) (Report, error) {
	c, err := compare(ctx, s, name, planner, kinds)
	if err != nil {
		return Report{}, err
	}
	return c.report(), nil
}

func (c *comparison) report() Report {
	report := Report{
		Summary: c.summary(c.metadata, len(c.present), c.kinds), Orders: len(c.logged), Compared: c.compared,
		Faults: c.faults(), Warnings: c.warnings(),
	}
	report.Faults = slices.Concat(report.Faults, c.checkNumbers(&report.Warnings), c.wrongSnapshots)
	return report
}

const orAcceptLoss = "; or rebuild with {accept-loss}, and let those items repeat"

func (c *comparison) faults() []error {
	faults := slices.Clone(c.damaged)
	if where := c.store.Locate(c.metadataKey()); c.metadata == (metadata{}) && len(c.damaged) == 0 {
		if c.model == nil {
			faults = append(faults, fmt.Errorf("%s is missing, and no order shows what it held; restore it from a backup, or put the folder of an order back and rebuild", where))
		} else {
			faults = append(faults, fmt.Errorf("%s is missing; %s", where, c.cure()))
		}
	}
	toRestore := map[batchID]bool{}
	for _, file := range c.restorable {
		toRestore[file.id()] = true
		faults = append(faults, fmt.Errorf("the entry for %s is missing; %s", file.id(), c.cure()))
	}
	for _, id := range c.lost(c.issued) {
		if !toRestore[id] {
			why := cmp.Or(c.unreadable[id], fmt.Errorf("its data file is not in %s", c.store.Locate(".")))
			faults = append(faults, problem.Errorf("the entry for %s is missing and cannot be restored: %w; put the order's files back and rebuild"+orAcceptLoss, id, why))
		}
	}
	if gaps := c.gaps(); gaps > 0 && len(faults) == 0 {
		faults = append(faults, problem.Errorf("the log has a gap at %s (%d missing in all), and no order in %s fills it; restore it from a backup, or put back the orders that were moved away and rebuild"+orAcceptLoss,
			c.store.Locate(c.entryKey(firstFree(c.present, 0))), gaps, c.store.Locate(".")))
	}
	for _, id := range c.repeating {
		faults = append(faults, fmt.Errorf(`%s repeats items of another batch, which no rebuild can undo; "puzzle audit" of the orders together names them`, id))
	}
	return faults
}

func (c *comparison) warnings() (warnings problem.Warnings) {
	for _, err := range c.found.unreadable {
		warnings.Add("", "", "a folder was left out, since its order cannot be read: %w", err)
	}
	if ids := slices.SortedFunc(maps.Keys(c.unreadable), batchID.compare); len(ids) > 0 {
		warnings.Add("", "", "%s could not be compared with the log; the first: %w", phrase.Counted(len(ids), "data file"), c.unreadable[ids[0]])
	}
	for _, id := range slices.SortedFunc(maps.Keys(c.givenUp), batchID.compare) {
		if id.Order == "" {
			warnings.Add("", "", "entry %d was lost and given up, so its items may repeat", id.index)
		} else if _, restored := c.find(id); !restored {
			warnings.Add("", "", "%s was lost and given up, so its items may repeat", id)
		}
	}
	return warnings
}
