package compat

import (
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/storage/store"
)

// The stored night has an event of every kind but the closing, and ends on a drawn ball
// that was undone.
func TestAStoredNightGoesOn(t *testing.T) {
	t.Parallel()
	out, err := store.Open(store.Config{Location: copyOfStored(t)})
	must(t, err)
	log := night.Log{Store: out}
	n, err := log.Load(t.Context(), "friday")
	must(t, err)
	if won := n.Games[0].Awards[0]; n.Title != "Peña" || won.Call != 5 || !slices.Equal(won.Winners, []night.Card{{Order: "books", Number: 26, Serial: 3}}) {
		t.Errorf("the first prize of %q went to %+v", n.Title, won)
	}
	undone := n.Step(n.Last().Undoes).Ball
	n, err = log.Do(t.Context(), n, len(n.Steps), night.DrawBall{})
	if must(t, err); n.Last().Ball != undone {
		t.Errorf("ball %d came out in place of %d", n.Last().Ball, undone)
	}
	table, err := log.ReadTable(t.Context(), n)
	if must(t, err); table.Len() != 18 {
		t.Errorf("%d cards are in play", table.Len())
	}
}
