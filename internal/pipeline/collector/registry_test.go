package collector_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

func inRegistry(name, registry jobs.Name) jobs.Order {
	order := numbers(name, 4)
	order.Registry = registry
	return order
}

func (n node) wantRefusal(order jobs.Order, want wire.Refusal) {
	n.t.Helper()
	got := n.send(submission(order)).Refusal
	if got == nil || got.Reason != want.Reason || got.Option != want.Option || !strings.Contains(got.Message, want.Message) {
		n.t.Errorf("got the refusal %#v, want %#v", got, want)
	}
}

func TestAProducerHearsOfANewRegistryEvenIfItMustAskAgain(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.submit(inRegistry("a", "north"))
	if warnings := n.submit(inRegistry("b", "north")).Warnings; warnings != nil {
		t.Errorf("joining gives the warnings %q", warnings)
	}
	for range 2 {
		if got := fmt.Sprint(n.submit(inRegistry("c", "nroth")).Warnings); !strings.Contains(got, "founds the new registry nroth") || !strings.HasSuffix(got, ": north]") {
			t.Errorf("founding gives the warnings %s", got)
		}
	}
	n.wantRefusal(inRegistry("d", "North"), wire.Refusal{Reason: wire.BadRequest, Option: "registry", Message: "use --registry north"})
}

func TestARunningCollectorRefusesALostEntryUntilItIsRebuilt(t *testing.T) {
	t.Parallel()
	s := newStore(t)
	n := startNode(t, s, kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	oneByOne := submission(inRegistry("a", "hall"))
	oneByOne.Submission.Window = 1
	n.status(oneByOne)
	n.wantEnd("a", orders.Complete)
	must(t, os.Remove(s.Locate("_registries/hall/000000002.entry")))
	must(t, os.Remove(s.Locate("a/manifest.json")))

	n.wantRefusal(inRegistry("b", "hall"), wire.Refusal{Reason: wire.Broken, Message: "puzzle registry rebuild"})
	n.ask(wire.Retry, "a")
	wantFailure(t, n.wantEnd("a", orders.Failed), "batch 2 of order a", "puzzle registry rebuild")

	_, err := registry.Rebuild(t.Context(), s, "hall", func(order jobs.Order, inputs jobs.Inputs) (registry.Plan, error) {
		return catalogue.Catalogue{kindtest.Kind{}}.Plan(order, inputs)
	}, catalogue.Catalogue{kindtest.Kind{}}, registry.KeepRefusing)
	must(t, err)
	n.ask(wire.Retry, "a")
	n.wantEnd("a", orders.Complete)
	n.submit(inRegistry("b", "hall"))
	if status := n.wantEnd("b", orders.Complete); status.Duplicates != 4 {
		t.Errorf("got %+v, want the 4 numbers of order a dropped", status)
	}
}

func TestAnOrderWhoseFolderHasGoneIsNotIssuedAgainInSilence(t *testing.T) {
	t.Parallel()
	n := startNode(t, newStore(t), kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	for _, order := range []jobs.Order{inRegistry("a", "hall"), numbers("alone", 4)} {
		n.submit(order)
		must(t, os.Rename(n.wantEnd(order.Name, orders.Complete).Location, filepath.Join(t.TempDir(), "sent")))
	}
	n.wantRefusal(inRegistry("a", "hall"), wire.Refusal{Reason: wire.BadRequest, Option: "order", Message: "would issue them again"})
	if got := fmt.Sprint(n.submit(numbers("alone", 4)).Warnings); !strings.Contains(got, "this one repeats it") {
		t.Errorf("with no registry, the warnings are %s", got)
	}
}

// An archivedStore refuses to read one file, as S3 does once that is in cold storage.
type archivedStore struct {
	store.Store
	archived store.Key
}

func (s archivedStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	if key == s.archived {
		return nil, fmt.Errorf("%s is archived: %w", key, store.ErrUnusable)
	}
	return s.Store.Read(ctx, key)
}

func TestAnOldOrderThatMayNotBeReadHoldsUpNoRegistry(t *testing.T) {
	t.Parallel()
	s := archivedStore{newStore(t), "old/order.json"}
	must(t, orders.CreateJSON(t.Context(), s, s.archived, inRegistry("old", "hall")))
	n := startNode(t, s, kindtest.Kind{})
	n.startWorker(kindtest.Kind{})
	n.submit(inRegistry("a", "hall"))
	n.wantEnd("a", orders.Complete)
}
