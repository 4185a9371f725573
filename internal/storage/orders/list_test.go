package orders_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
)

func wantListed(t *testing.T, s store.Store, want string) []orders.Listed {
	t.Helper()
	listed, err := orders.List(t.Context(), s)
	var got []string
	for _, order := range listed {
		got = append(got, fmt.Sprintf("[%s %d %s]", order.Name, order.Number, order.Ended))
	}
	if err != nil || strings.Join(got, "") != want {
		t.Fatalf("got %s and the error %v, want %s", got, err, want)
	}
	return listed
}

func TestOrdersAreListedMostRecentlyChangedFirst(t *testing.T) {
	s := newStore(t)
	for i, key := range []store.Key{"a/000001.json", "b/000001.json", "c/000001.json", "b/000002.json", "not a name/000001.json", "a/.DS_Store"} {
		must(t, s.Create(t.Context(), "_states/"+key, nil))
		must(t, os.Chtimes(s.Locate("_states/"+key), time.Time{}, time.Date(2026, 1, 1+i, 0, 0, 0, 0, time.UTC)))
	}
	wantListed(t, s, "[b 2 ][c 1 ][a 1 ]")
}

func TestOnlyAnEndThatIsTheLastStateIsListedAsOne(t *testing.T) {
	s := newStore(t)
	for last, c := range []struct{ state, ended orders.State }{
		{orders.Running, ""}, {orders.Failed, orders.Failed}, {orders.Cancelled, orders.Cancelled}, {orders.Running, ""}, {orders.Complete, orders.Complete},
	} {
		must(t, orders.AppendState(t.Context(), s, "a", orders.StateNumber(last), entry(c.state)))
		wantListed(t, s, fmt.Sprintf("[a %d %s]", last+1, c.ended))
	}
}

func TestAnEndWithNoMarkIsReadAndCanBeMarked(t *testing.T) {
	s := newStore(t)
	must(t, orders.AppendState(t.Context(), s, "a", 0, entry(orders.Failed)))
	must(t, os.RemoveAll(s.Locate("_ended")))
	order := wantListed(t, s, "[a 1 ]")[0]
	state, err := order.Read(t.Context(), s)
	must(t, err)
	order.Mark(t.Context(), s, state)
	wantListed(t, s, "[a 1 failed]")
}

func TestAMarkThatOutlivesItsStatesHidesNoNewOrder(t *testing.T) {
	s, end := newStore(t), entry(orders.Complete)
	end.Summary = "It went well."
	must(t, orders.AppendState(t.Context(), s, "a", 0, end))
	must(t, os.RemoveAll(s.Locate("_states")))
	must(t, orders.AppendState(t.Context(), s, "a", 0, entry(orders.Running)))
	wantListed(t, s, "[a 1 ]")
}
