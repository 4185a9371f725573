package orders

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A State is where an order stands in its life.
type State string

// An order starts as running. Retrying takes it back there from failed or cancelled.
const (
	Running   State = "running"
	Complete  State = "complete"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Progress describes an order at one moment.
type Progress struct {
	Kind  jobs.KindName `json:"kind"`
	State State         `json:"state"`
	// Done and Count are the items stored and ordered, and Unit is their noun.
	Done       int    `json:"done"`
	Count      int    `json:"count"`
	Unit       string `json:"unit"`
	Duplicates int    `json:"duplicates"`
	// LastError is why the order failed, or what holds up a running one.
	LastError string `json:"last_error"`
	// Summary and Rejected repeat the outcome of a complete order.
	Summary  string `json:"summary,omitempty"`
	Rejected bool   `json:"rejected,omitempty"`
}

// A StateEntry records a change of state. An order's entries are numbered from
// 1, and the last one is its current state.
type StateEntry struct {
	// Number is set by [LastState]. It is stored as the file's name.
	Number StateNumber `json:"-"`
	Format int         `json:"format"`
	Time   time.Time   `json:"time"`
	Window Window      `json:"window"`
	Progress
}

// A StateNumber is the place of an entry among those of its order. Zero comes
// before the first.
type StateNumber int

// A Window is the most batches that an order has in flight. It never changes a
// result.
type Window int

const (
	// DefaultWindow occupies a hundred workers of two cores.
	DefaultWindow Window = 256
	// MaxWindow bounds the space that one order takes in NATS.
	MaxWindow Window = 4096
)

// Validate returns an error unless w is 1 to [MaxWindow].
func (w Window) Validate() error {
	if w < 1 || w > MaxWindow {
		return fmt.Errorf("%d batches cannot be in flight; use 1 to %d", w, MaxWindow)
	}
	return nil
}

const statesFolder = "_states"

// LastState returns an order's current state, or the zero entry and an error that
// matches [fs.ErrNotExist].
func LastState(ctx context.Context, s store.Store, order jobs.Name) (StateEntry, error) {
	number, err := LastStateNumber(ctx, s, order)
	if err != nil {
		return StateEntry{}, err
	}
	entry := StateEntry{Number: number}
	if err := ReadJSON(ctx, s, stateKey(order, number), &entry); err != nil {
		return StateEntry{}, err
	}
	return entry, nil
}

// LastStateNumber returns the number of an order's last entry without reading it.
func LastStateNumber(ctx context.Context, s store.Store, order jobs.Name) (StateNumber, error) {
	numbers, err := Numbers(ctx, s, store.Key(path.Join(statesFolder, string(order))), ".json")
	if len(numbers) == 0 {
		return 0, err
	}
	return StateNumber(slices.Max(numbers)), err
}

// ErrStateChanged means that another writer changed an order's state first.
var ErrStateChanged = errors.New("the order's state has changed")

// AppendState makes entry an order's current state, provided that last is still
// the number of its last entry. Otherwise it writes nothing and returns
// [ErrStateChanged], and the caller must read the state and decide again.
func AppendState(ctx context.Context, s store.Store, order jobs.Name, last StateNumber, entry StateEntry) error {
	entry.Format, entry.Time = jobs.Format, time.Now().UTC()
	key := stateKey(order, last+1)
	if err := CreateJSON(ctx, s, key, entry); !errors.Is(err, fs.ErrExist) {
		return err
	}
	// A write that was retried on the way may have found itself.
	var winner StateEntry
	if err := ReadJSON(ctx, s, key, &winner); err != nil {
		return err
	}
	if winner.State != entry.State || !winner.Time.Equal(entry.Time) {
		return ErrStateChanged
	}
	return nil
}

// Names returns the orders that have a state, the most recently changed first.
func Names(ctx context.Context, s store.Store) ([]jobs.Name, error) {
	entries, err := s.List(ctx, statesFolder)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entries, func(a, b store.Entry) int { return b.Modified.Compare(a.Modified) })
	var names []jobs.Name
	seen := map[jobs.Name]bool{}
	for _, entry := range entries {
		name := jobs.Name(strings.TrimPrefix(path.Dir(string(entry.Key)), statesFolder+"/"))
		if !seen[name] && name.Validate() == nil {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names, nil
}

func stateKey(order jobs.Name, number StateNumber) store.Key {
	return store.Key(fmt.Sprintf("%s/%s/%06d.json", statesFolder, order, number))
}
