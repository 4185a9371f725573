package night

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Log reads and writes the nights of a store, which also has their orders. It keeps
// nothing in memory, and writes only below _nights.
type Log struct{ Store store.Store }

const (
	rootFolder  = "_nights"
	entrySuffix = ".entry"
	// readsAtOnce hides the round trips to S3.
	readsAtOnce = 32
)

// ErrStale means that something happened which the caller had not seen.
var ErrStale = errors.New("the night had moved on, so nothing was done; look at how it stands now")

func folderOf(name jobs.Name) store.Key { return store.Key(rootFolder + "/" + name) }

func keyOf(name jobs.Name, number int) store.Key {
	return store.Key(fmt.Sprintf("%s/%06d%s", folderOf(name), number, entrySuffix))
}

func (l Log) damaged(name jobs.Name, format string, args ...any) error {
	return fmt.Errorf("%s: %w", l.Store.Locate(folderOf(name)), asDamage(fmt.Errorf(format, args...)))
}

func (l Log) missing(name jobs.Name, number int) error {
	return l.damaged(name, "entry %d is missing", number)
}

// lastNumber returns the number of a night's last entry.
func (l Log) lastNumber(ctx context.Context, name jobs.Name) (int, error) {
	var numbers []int
	if name.Validate() == nil {
		files, err := l.Store.List(ctx, folderOf(name))
		if err != nil && !errors.Is(err, fs.ErrInvalid) {
			return 0, err
		}
		numbers = orders.NumbersIn(files, folderOf(name), entrySuffix)
	}
	if len(numbers) == 0 {
		return 0, problem.NotFound(fmt.Errorf("there is no game night %.80q", name))
	}
	last := numbers[len(numbers)-1]
	if last > MaxEvents {
		return 0, l.damaged(name, "no night has an entry %d", last)
	}
	return last, nil
}

// read returns an error that matches [fs.ErrNotExist] if there is no such entry.
func (l Log) read(ctx context.Context, name jobs.Name, number int) (entry, error) {
	data, err := l.Store.Read(ctx, keyOf(name, number))
	if err != nil {
		return entry{}, err
	}
	e, err := decodeEntry(data)
	if err != nil {
		return entry{}, fmt.Errorf("%s: %w", l.Store.Locate(keyOf(name, number)), err)
	}
	return e, nil
}

// readListed is read for an entry that must be there.
func (l Log) readListed(ctx context.Context, name jobs.Name, number int) (entry, error) {
	e, err := l.read(ctx, name, number)
	if errors.Is(err, fs.ErrNotExist) {
		return entry{}, l.missing(name, number)
	}
	return e, err
}

// Load reads a whole night.
func (l Log) Load(ctx context.Context, name jobs.Name) (*Night, error) {
	return l.readOn(ctx, &Night{Name: name})
}

// readOn returns a night with all the entries that follow it.
func (l Log) readOn(ctx context.Context, n *Night) (*Night, error) {
	last, err := l.lastNumber(ctx, n.Name)
	if err != nil {
		return nil, err
	}
	first := len(n.Steps) + 1
	entries := make([]entry, max(0, last-first+1))
	reading, ctx := errgroup.WithContext(ctx)
	reading.SetLimit(readsAtOnce)
	for i := range entries {
		reading.Go(func() (err error) {
			entries[i], err = l.readListed(ctx, n.Name, first+i)
			return err
		})
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	return l.extend(n, entries...)
}

// extend returns a night after some stored entries.
func (l Log) extend(n *Night, entries ...entry) (*Night, error) {
	n = n.clone()
	for _, e := range entries {
		key := keyOf(n.Name, len(n.Steps)+1)
		if err := n.add(e); err != nil {
			return nil, fmt.Errorf("%s: %w", l.Store.Locate(key), asDamage(err))
		}
	}
	return n, nil
}

// Refresh returns a night as storage has it now, which is n itself if nothing has
// happened. That takes two reads.
func (l Log) Refresh(ctx context.Context, n *Night) (*Night, error) {
	if isStored, err := l.isStored(ctx, n); err != nil {
		return nil, err
	} else if !isStored {
		return l.Load(ctx, n.Name)
	}
	// A few entries are read in turn, which costs less than a listing.
	const fewEntries = 4
	for range fewEntries {
		e, err := l.read(ctx, n.Name, len(n.Steps)+1)
		if errors.Is(err, fs.ErrNotExist) {
			return n, nil
		} else if err != nil {
			return nil, err
		}
		if n, err = l.extend(n, e); err != nil {
			return nil, err
		}
	}
	return l.readOn(ctx, n)
}

// isStored reports whether storage still has the night, which someone may have deleted
// or replaced. One that has only lost its end is damaged.
func (l Log) isStored(ctx context.Context, n *Night) (bool, error) {
	last, err := l.read(ctx, n.Name, len(n.Steps))
	if last.ID == n.lastID || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err == nil, err
	}
	first, err := l.read(ctx, n.Name, 1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false, nil
	case first.ID == n.firstID:
		return false, l.missing(n.Name, len(n.Steps))
	default:
		return false, err
	}
}

// Do carries out the command of a caller who has seen the events up to a number, and
// returns the night after it. If there are others, it returns [ErrStale] and the night
// with them, so a request that is repeated does nothing twice. n may be out of date.
func (l Log) Do(ctx context.Context, n *Night, after int, command Command) (*Night, error) {
	n, err := l.Refresh(ctx, n)
	if err != nil {
		return nil, err
	} else if after != len(n.Steps) {
		return n, ErrStale
	}
	event, err := l.decide(ctx, n, command)
	if err != nil {
		return nil, err
	}
	next, err := l.commit(ctx, n, event)
	if !errors.Is(err, ErrStale) {
		return next, err
	}
	n, err = l.Refresh(ctx, n)
	return n, cmp.Or(err, ErrStale)
}

// commit stores an event as the next, and returns the night after it.
func (l Log) commit(ctx context.Context, n *Night, event Event) (*Night, error) {
	event.Number, event.Time = len(n.Steps)+1, time.Now().UTC().Truncate(time.Millisecond)
	e, next := entry{format, rand.Text(), n.lastID, event}, n.clone()
	if err := next.add(e); err != nil {
		return nil, problem.BadInput(err)
	}
	data, err := frame.Encode(e, nil)
	if err != nil {
		return nil, err
	}
	key := keyOf(n.Name, event.Number)
	createErr := l.Store.Create(ctx, key, data)
	if createErr == nil {
		return next, nil
	}
	// The write may have arrived although its answer did not, and a retry then finds it.
	switch stored, err := l.Store.Read(ctx, key); {
	case err != nil:
		return nil, fmt.Errorf("storage did not confirm the event, so see how the night stands before you repeat it: %w", createErr)
	case bytes.Equal(stored, data):
		return next, nil
	default:
		return nil, ErrStale
	}
}
