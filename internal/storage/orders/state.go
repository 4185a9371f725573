package orders

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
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

const (
	statesFolder = "_states"
	stateSuffix  = ".json"
)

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
	folder := store.Key(path.Join(statesFolder, string(order)))
	files, err := s.List(ctx, folder)
	numbers := NumbersIn(files, folder, stateSuffix)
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
	data, err := encodeJSON(entry)
	if err != nil {
		return err
	}
	key := stateKey(order, last+1)
	if err = s.Create(ctx, key, data); errors.Is(err, fs.ErrExist) {
		err = checkOwnState(ctx, s, key, entry)
	}
	if err == nil {
		Listed{Name: order, Number: last + 1, size: int64(len(data))}.Mark(ctx, s, entry.State)
	}
	return err
}

func checkOwnState(ctx context.Context, s store.Store, key store.Key, entry StateEntry) error {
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

func stateKey(order jobs.Name, number StateNumber) store.Key {
	return store.Key(fmt.Sprintf("%s/%s/%06d%s", statesFolder, order, number, stateSuffix))
}
