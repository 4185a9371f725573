package orders_test

import (
	"encoding/json"
	"errors"
	"io/fs"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newStore(t *testing.T) store.Store {
	s, err := store.Open(store.Config{Location: t.TempDir()})
	must(t, err)
	return s
}

// Registries hold fingerprints, so stored orders would not resume if these changed.
func TestFingerprintsArePinned(t *testing.T) {
	plain := jobs.Order{
		Format: 1, Name: "spring", Kind: "bingo", Engine: 1, Seed: "s",
		Date: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Parameters: json.RawMessage(`{ "series": 5 }`),
	}
	full := plain
	full.Registry, full.Inputs = "hall", map[jobs.InputName]jobs.Digest{"logo": "1", "font": "2"}
	for want, order := range map[orders.Fingerprint]jobs.Order{"0bc1ed336c13c27d": plain, "e2acaf3561f58bc2": full} {
		s := newStore(t)
		must(t, orders.CreateJSON(t.Context(), s, "spring/order.json", order))
		stored, err := orders.Open(t.Context(), s, "spring")
		must(t, err)
		for _, order := range []jobs.Order{order, stored.Order} {
			if got, err := orders.FingerprintOf(order); err != nil || got != want {
				t.Errorf("got %s and the error %v, want %s", got, err, want)
			}
		}
	}
}

func TestOpenTellsMissingDamagedAndNewerApart(t *testing.T) {
	for text, want := range map[string]error{
		"":                          fs.ErrNotExist,
		`{"format": 1, "ord`:        orders.ErrDamaged,
		`{"format": 1, "order": 7}`: orders.ErrDamaged,
		`{"format": 2, "order": 7}`: orders.ErrNewer,
	} {
		s := newStore(t)
		if text != "" {
			must(t, s.Create(t.Context(), "a/order.json", []byte(text)))
		}
		if _, err := orders.Open(t.Context(), s, "a"); !errors.Is(err, want) {
			t.Errorf("%s: got the error %v, want %v", text, err, want)
		}
	}
}

func TestReadInputsChecksEachAgainstItsDigest(t *testing.T) {
	digest := jobs.DigestOf([]byte("logo"))
	for content, want := range map[string]error{"logo": nil, "other": orders.ErrDamaged, "": orders.ErrNoInput} {
		s := newStore(t)
		must(t, orders.CreateJSON(t.Context(), s, "a/order.json", jobs.Order{Inputs: map[jobs.InputName]jobs.Digest{"logo": digest}}))
		if content != "" {
			must(t, s.Create(t.Context(), orders.InputKey(digest), []byte(content)))
		}
		order, err := orders.Open(t.Context(), s, "a")
		must(t, err)
		if inputs, err := order.ReadInputs(t.Context()); !errors.Is(err, want) || err == nil && string(inputs["logo"]) != content {
			t.Errorf("%q: got %q and the error %v, want %v", content, inputs, err, want)
		}
	}
}
