package app_test

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine"
)

// 30 balls have so few cards that an ordinary order draws some twice.
func TestAnOrderOfThirtyBallsReplacesItsDuplicates(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.seed = new(engine.Seed("crowded"))
	s.place("crowded", "--balls 30 --cards 6000")
	wantIn(t, s.read("crowded/manifest.json"), `"duplicates": 16,`)
	wantIn(t, s.audit("crowded"), "Cards:6000 ")
}
