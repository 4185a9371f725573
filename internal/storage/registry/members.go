package registry

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A member is an order of a named registry, as its folder shows it.
type member struct {
	*orders.Order
	// last is the highest batch that has had a file, or 0.
	last batchID
}

// A scan is what the folders at the top of a store say of its registries. It
// reads every order, so its cost grows with all history.
type scan struct {
	// members are by registry, the oldest first.
	members map[jobs.Name][]member
	// names has every order that was found, in a registry or not.
	names map[jobs.Name]bool
	// unreadable has the errors of orders whose registry cannot be told.
	unreadable []error
}

// scanOrders goes by order.json, so it also finds folders that were renamed.
func scanOrders(ctx context.Context, s store.Store) (scan, error) {
	folders, err := s.Folders(ctx, ".")
	if err != nil {
		return scan{}, err
	}
	return scanFolders(ctx, s, folders)
}

func scanFolders(ctx context.Context, s store.Store, folders []string) (scan, error) {
	found, faults := make([]member, len(folders)), make([]error, len(folders))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelCalls)
	for i, folder := range folders {
		group.Go(func() (err error) {
			// The store has just been listed, so a refusal is about this folder alone.
			if found[i], err = readMember(ctx, s, store.Key(folder)); isUnreadable(err) || errors.Is(err, store.ErrUnusable) {
				faults[i], err = err, nil
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return scan{}, err
	}
	result := scan{map[jobs.Name][]member{}, map[jobs.Name]bool{}, slices.DeleteFunc(faults, func(err error) bool { return err == nil })}
	found = slices.DeleteFunc(found, func(m member) bool { return m.Order == nil })
	slices.SortStableFunc(found, func(a, b member) int { return a.Date.Compare(b.Date) })
	for _, m := range found {
		if result.names[m.Name] = true; m.last.Order != "" {
			result.members[m.Registry] = append(result.members[m.Registry], m)
		}
	}
	return result, nil
}

// isUnreadable tells a fault of one file from a fault of storage.
func isUnreadable(err error) bool {
	return errors.Is(err, orders.ErrDamaged) || errors.Is(err, orders.ErrNewer)
}

// readMember returns the zero member for a folder that holds no order, and leaves
// last at zero for an order with no registry.
func readMember(ctx context.Context, s store.Store, folder store.Key) (m member, err error) {
	m.Order, err = orders.Open(ctx, s, folder)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return member{}, nil
	}
	if err != nil || m.Name.Validate() != nil || m.Registry.Validate() != nil {
		return m, err
	}
	if m.last.Owner, err = OwnerOf(m.Order.Order); err != nil {
		return m, err
	}
	m.last.index, err = lastStoredBatch(ctx, m.Order)
	return m, err
}

var batchFileName = regexp.MustCompile(`^batch-(\d{6})\.\w+$`)

// lastStoredBatch prefers the manifest, which also knows files that were sent away.
func lastStoredBatch(ctx context.Context, order *orders.Order) (last int, _ error) {
	var names []string
	manifest, err := order.Manifest(ctx)
	if errors.Is(err, fs.ErrNotExist) || isUnreadable(err) {
		names, err = order.Files(ctx)
	}
	for _, file := range manifest.Files {
		names = append(names, file.Path)
	}
	for _, name := range names {
		if match := batchFileName.FindStringSubmatch(name); match != nil {
			index, _ := strconv.Atoi(match[1]) // The pattern admits only digits.
			last = max(last, index)
		}
	}
	return last, err
}

// stored returns the batches that have files, among the orders of a registry.
func (s scan) stored(registry jobs.Name) lastBatches {
	stored := lastBatches{}
	for _, m := range s.members[registry] {
		stored.raise(m.last)
	}
	return stored
}
