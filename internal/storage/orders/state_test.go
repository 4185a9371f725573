package orders_test

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

func entry(state orders.State) orders.StateEntry {
	return orders.StateEntry{Window: 4, Progress: orders.Progress{State: state}}
}

func TestAStateIsAppendedOnlyAfterTheLastOne(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	if _, err := orders.LastState(ctx, s, "a"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an order with no state gave the error %v", err)
	}
	must(t, s.Create(ctx, "_states/a/Thumbs.db", nil))
	must(t, orders.AppendState(ctx, s, "a", 0, entry(orders.Running)))
	must(t, orders.AppendState(ctx, s, "a", 1, entry(orders.Cancelled)))
	if err := orders.AppendState(ctx, s, "a", 1, entry(orders.Failed)); !errors.Is(err, orders.ErrStateChanged) {
		t.Errorf("a stale writer got the error %v", err)
	}
	if last, err := orders.LastState(ctx, s, "a"); err != nil || last.Number != 2 || last.State != orders.Cancelled || last.Window != 4 {
		t.Errorf("got %+v and the error %v", last, err)
	}
}

// A lostReplyStore writes each file twice, as a retry does whose first reply was lost.
type lostReplyStore struct{ store.Store }

func (s lostReplyStore) Create(ctx context.Context, key store.Key, data []byte) error {
	return cmp.Or(s.Store.Create(ctx, key, data), s.Store.Create(ctx, key, data))
}

func TestAnAppendThatFindsItsOwnWriteHasSucceeded(t *testing.T) {
	must(t, orders.AppendState(t.Context(), lostReplyStore{newStore(t)}, "a", 0, entry(orders.Running)))
}
