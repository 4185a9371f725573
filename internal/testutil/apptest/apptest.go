// Package apptest makes complete orders for tests, through the whole pipeline.
package apptest

import (
	"testing"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine"
)

// Complete carries an order out in the folder out, with a fixed seed and with
// arguments as for [drafttest.Assign]. It returns the order's folder.
func Complete(t testing.TB, out string, set options.Set, args ...string) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	check(drafttest.Assign(set, args...))
	draft, err := app.NewDraft(t.Context(), set, app.CommonOptions{Seed: new(engine.Seed("test"))}, userfile.Disk)
	check(err)
	pipeline, err := app.App{Kinds: kinds.All()}.Start(t.Context(), out, 2, time.Minute)
	check(err)
	defer pipeline.Close()
	status, err := pipeline.Place(t.Context(), draft)
	check(err)
	status, err = pipeline.Follow(t.Context(), status, func(wire.Status) {})
	if check(err); status.State != orders.Complete {
		t.Fatalf("the order ended as %+v", status)
	}
	return status.Location
}
