package registry

import (
	"cmp"
	"context"
	"errors"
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
	// Faults is empty if the registry is sound.
	Faults []error
	// Warnings tell of losses that were accepted, and of what could not be compared.
	Warnings problem.Warnings
}

// ErrUnknown means that nothing in a store speaks of a registry.
var ErrUnknown = errors.New("there is no such registry")

// CheckKnown returns an [ErrUnknown] unless a registry exists or an order names it.
func CheckKnown(ctx context.Context, s store.Store, name jobs.Name) error {
	names, err := Names(ctx, s)
	if err != nil || slices.Contains(names, name) {
		return err
	}
	found, err := scanOrders(ctx, s)
	switch {
	case err != nil || found.members[name] != nil:
		return err
	case len(names) == 0:
		return fmt.Errorf("%s: %w in %s, nor any other; give the folder that holds the orders", name, ErrUnknown, s.Locate("."))
	default:
		return fmt.Errorf("%s: %w in %s; give one of %s", name, ErrUnknown, s.Locate("."), listNames(names))
	}
}

// Check compares a registry's log with its receipts and with the data files of every
// order in the store. It writes nothing. An error means that it could not look.
func Check(ctx context.Context, st store.Store, name jobs.Name, planner Planner) (Report, error) {
	s, err := newSurvey(ctx, st, name, planner)
	if err != nil {
		return Report{}, err
	}
	return s.report(), nil
}

func (s *survey) report() Report {
	return Report{
		Summary: s.summary(s.metadata, len(s.entries)), Orders: len(s.logged), Compared: s.compared,
		Faults: s.faults(), Warnings: s.warnings(),
	}
}

const orAcceptLoss = "; or rebuild with {accept-loss}, and let those items repeat"

func (s *survey) faults() []error {
	faults := slices.Clone(s.damaged)
	if where := s.store.Locate(s.metadataKey()); s.metadata == (metadata{}) && len(s.damaged) == 0 {
		if s.model == nil {
			faults = append(faults, fmt.Errorf("%s is missing, and no order shows what it held; restore it from a backup, or put the folder of an order back and rebuild", where))
		} else {
			faults = append(faults, fmt.Errorf("%s is missing; %s", where, s.cure()))
		}
	}
	toRestore := map[batchID]bool{}
	for _, file := range s.restorable {
		toRestore[file.id()] = true
		faults = append(faults, fmt.Errorf("the entry for %s is missing; %s", file.id(), s.cure()))
	}
	for _, id := range s.lost(s.issued) {
		if !toRestore[id] {
			why := cmp.Or(s.unreadable[id], fmt.Errorf("its data file is not in %s", s.store.Locate(".")))
			faults = append(faults, problem.Errorf("the entry for %s is missing and cannot be restored: %w; put the order's files back and rebuild"+orAcceptLoss, id, why))
		}
	}
	if gaps := s.gaps(); gaps > 0 && len(faults) == 0 {
		faults = append(faults, problem.Errorf("the log has a gap at %s (%d missing in all), and no order in %s fills it; restore it from a backup, or put back the orders that were moved away and rebuild"+orAcceptLoss,
			s.store.Locate(s.entryKey(firstFree(s.entries, 0))), gaps, s.store.Locate(".")))
	}
	for _, id := range s.repeating {
		faults = append(faults, fmt.Errorf(`%s repeats items of another batch, which no rebuild can undo; "puzzle audit" of the orders together names them`, id))
	}
	return faults
}

func (s *survey) warnings() (warnings problem.Warnings) {
	for _, err := range s.found.unreadable {
		warnings.Add("", "", "a folder was left out, since its order cannot be read: %w", err)
	}
	if ids := slices.SortedFunc(maps.Keys(s.unreadable), batchID.compare); len(ids) > 0 {
		warnings.Add("", "", "%s could not be compared with the log; the first: %w", phrase.Counted(len(ids), "data file"), s.unreadable[ids[0]])
	}
	for _, id := range slices.SortedFunc(maps.Keys(s.givenUp), batchID.compare) {
		if id.Order == "" {
			warnings.Add("", "", "entry %d was lost and given up, so its items may repeat", id.index)
		} else if _, restored := s.find(id.Owner, id.index); !restored {
			warnings.Add("", "", "%s was lost and given up, so its items may repeat", id)
		}
	}
	return warnings
}
