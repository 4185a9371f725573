package compat

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// The stored night has an event of every kind but the closing, and ends on a drawn ball
// that was undone.
func TestAStoredNightGoesOn(t *testing.T) {
	t.Parallel()
	out, err := store.Open(store.Config{Location: format1.copy(t)})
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

// This night has 75 balls, typed and drawn games, a pattern of its own, a prize that
// nobody won, and a closing.
func TestAClosedNightKeepsItsBallsAndWinners(t *testing.T) {
	t.Parallel()
	out, err := store.Open(store.Config{Location: engine2.copy(t)})
	must(t, err)
	n, err := night.Log{Store: out}.Load(t.Context(), "charity")
	must(t, err)
	type game struct {
		Balls   bingo.Calls
		Winners map[string][]night.Card
	}
	var got []game
	for _, played := range n.Games {
		winners := map[string][]night.Card{}
		for _, award := range played.Awards {
			winners[played.Prizes[award.Stage-1].Name] = award.Winners
		}
		got = append(got, game{played.Calls, winners})
	}
	want := []game{
		{bingo.Calls{21, 47, 4, 72, 12, 73}, map[string][]night.Card{
			"bar": {{Order: "balls75", Number: 2, Serial: 1}}, "corners": {{Order: "balls75", Number: 3, Serial: 1}}, "blackout": nil,
		}},
		{bingo.Calls{64, 23}, map[string][]night.Card{}},
	}
	if diff := cmp.Diff(want, got); diff != "" || !n.IsClosed() {
		t.Errorf("closed: %t; the games differ (-stored +read):\n%s", n.IsClosed(), diff)
	}
}
