package store_test

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
)

// A faultyStore returns each of its errors in turn, and then succeeds.
type faultyStore struct {
	store.Store
	errs []error
}

func (s *faultyStore) next() (err error) {
	if len(s.errs) > 0 {
		err, s.errs = s.errs[0], s.errs[1:]
	}
	return err
}

func (s *faultyStore) Create(context.Context, store.Key, []byte) error        { return s.next() }
func (s *faultyStore) Read(context.Context, store.Key) ([]byte, error)        { return nil, s.next() }
func (s *faultyStore) List(context.Context, store.Key) ([]store.Entry, error) { return nil, s.next() }

var errOutage = errors.New("outage")

func TestWithRetryRepeatsACallUntilItIsAnswered(t *testing.T) {
	calls := map[string]func(context.Context, store.Store) error{
		"Create": func(ctx context.Context, s store.Store) error { return s.Create(ctx, "a", nil) },
		"Read":   func(ctx context.Context, s store.Store) error { _, err := s.Read(ctx, "a"); return err },
		"List":   func(ctx context.Context, s store.Store) error { _, err := s.List(ctx, "a"); return err },
	}
	synctest.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			errs   []error
			giveUp func(error) bool
			faults int
			want   error
		}{
			{[]error{errOutage, store.ErrFull}, nil, 2, nil},
			{[]error{errOutage, store.ErrFull}, store.NeedsOperator, 1, store.ErrFull},
			{[]error{errOutage, fs.ErrExist}, nil, 1, fs.ErrExist},
			{[]error{fs.ErrNotExist}, nil, 0, fs.ErrNotExist},
			{[]error{fs.ErrInvalid}, nil, 0, fs.ErrInvalid},
		} {
			for name, call := range calls {
				faults, done := 0, 0
				err := call(t.Context(), store.WithRetry(&faultyStore{errs: c.errs}, store.RetryOptions{
					GiveUp:  c.giveUp,
					OnFault: func(context.Context, store.Key, error) { faults++ },
					OnDone:  func(store.Key) { done++ },
				}))
				if !errors.Is(err, c.want) || faults != c.faults || done != 1 {
					t.Errorf("%s with %v: got the error %v after %d faults, and was done %d times", name, c.errs, err, faults, done)
				}
			}
		}
	})
}

func TestWithRetryReturnsTheLastFaultWhenItsContextEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		s := store.WithRetry(&faultyStore{errs: slices.Repeat([]error{errOutage}, 1000)}, store.RetryOptions{})
		if err := s.Create(ctx, "a", nil); !errors.Is(err, errOutage) {
			t.Errorf("got the error %v", err)
		}
	})
}
