package orders

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// endedFolder has an empty file for each state that ends an order, named for that
// state. So two listings tell which orders may be running, and no other need be read.
const endedFolder = "_ended"

// A Listed is an order as the names of its files show it.
type Listed struct {
	Name jobs.Name
	// Number and Changed are those of its last state.
	Number  StateNumber
	Changed time.Time
	// Ended is that state if it is marked as an end. Otherwise it is empty, and only
	// [Listed.Read] can tell.
	Ended State

	size int64
}

// List returns the orders that have a state, the most recently changed first.
func List(ctx context.Context, s store.Store) ([]Listed, error) {
	var states, marks []store.Entry
	var listing errgroup.Group
	listing.Go(func() (err error) { states, err = s.List(ctx, statesFolder); return err })
	listing.Go(func() (err error) { marks, err = s.List(ctx, endedFolder); return err })
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	marked := make(map[store.Key]bool, len(marks))
	for _, mark := range marks {
		marked[mark.Key] = true
	}
	listed := lastStates(states)
	for i, order := range listed {
		for _, state := range []State{Complete, Failed, Cancelled} {
			if marked[order.markKey(state)] {
				listed[i].Ended = state
				break
			}
		}
	}
	return listed, nil
}

func lastStates(files []store.Entry) []Listed {
	last := map[jobs.Name]Listed{}
	for _, file := range files {
		folder := path.Dir(string(file.Key))
		name := jobs.Name(strings.TrimPrefix(folder, statesFolder+"/"))
		if number := StateNumber(numberOf(file.Key, store.Key(folder), stateSuffix)); number > last[name].Number && name.Validate() == nil {
			last[name] = Listed{Name: name, Number: number, Changed: file.Modified, size: file.Size}
		}
	}
	return slices.SortedFunc(maps.Values(last), func(a, b Listed) int {
		return cmp.Or(b.Changed.Compare(a.Changed), cmp.Compare(a.Name, b.Name))
	})
}

// Read returns the order's state when it was listed.
func (l Listed) Read(ctx context.Context, s store.Store) (State, error) {
	if l.Ended != "" {
		return l.Ended, nil
	}
	entry, err := l.Entry(ctx, s)
	return entry.State, err
}

// Entry reads the order's last state when it was listed.
func (l Listed) Entry(ctx context.Context, s store.Store) (StateEntry, error) {
	entry := StateEntry{Number: l.Number}
	err := ReadJSON(ctx, s, stateKey(l.Name, l.Number), &entry)
	return entry, err
}

// Mark spares later listings reading the order's last state, if that is an end. It
// does its best, since a missing mark costs only that read.
func (l Listed) Mark(ctx context.Context, s store.Store, state State) {
	if state != Running && l.Ended == "" {
		_ = s.Create(ctx, l.markKey(state), nil)
	}
}

// markKey has the size of the state's file, so that a mark which outlives deleted
// states does not pass for that of a new order with their name.
func (l Listed) markKey(state State) store.Key {
	return store.Key(fmt.Sprintf("%s/%s.%06d.%d.%s", endedFolder, l.Name, l.Number, l.size, state))
}
