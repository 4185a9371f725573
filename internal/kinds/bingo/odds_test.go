package bingo

import (
	"slices"
	"strings"
	"testing"
)

func TestOddsAreForTheCardsOfOneGame(t *testing.T) {
	// Each book has three cards of game 1 and then three of game 2.
	s := mustPlan(t, "--balls=75", "--cards=30", "--on=3", "--games=2", "--batch=4", "--first-serial=101").spec
	for _, c := range []struct {
		query OddsQuery
		want  []int
	}{
		{OddsQuery{Game: 1, Cards: "1-8,2"}, []int{1, 2, 3, 7, 8}},
		{OddsQuery{Game: 2, Serials: "102-103,110"}, []int{10, 11, 12, 16, 17, 18, 58, 59, 60}},
	} {
		if got := must(c.query.inPlay(s))(t); !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %d, want %d", c.query, got, c.want)
		}
	}
	if got := must(OddsQuery{Game: 2}.inPlay(s))(t); len(got) != 30 {
		t.Errorf("game 2 has %d cards, want 30", len(got))
	}
}

func TestBadQueriesForOddsAreRefused(t *testing.T) {
	order := storeOrder(t, "--series=200", "--games=2").open(t)
	for want, query := range map[string]OddsQuery{
		"--game: order friday has no game 3":        {Game: 3, Draws: 1},
		"--cards: 1-2401 is outside the order":      {Game: 1, Draws: 1, Cards: "1-2401"},
		"--cards: none of these is in game 1":       {Game: 1, Draws: 1, Cards: "7-12"},
		"--serials: 0 is outside the order":         {Game: 1, Draws: 1, Serials: "0"},
		"either --cards or --serials":               {Game: 1, Draws: 1, Cards: "1", Serials: "1"},
		"--draws: 0 is out of range":                {Game: 1},
		"--pattern: cards of 90 balls have no":      {Game: 1, Draws: 1, Patterns: []string{"x"}},
		"--draws: 10000000 would take too long on ": {Game: 1, Draws: 10_000_000, Patterns: strings.Fields("two three")},
	} {
		_, err := FindOdds(t.Context(), order, nil, query)
		wantError(t, err, want)
	}
	_, err := OddsQuery{Game: 1}.inPlay(mustPlan(t, "--series=50000").spec)
	wantError(t, err, "up to 250,000 cards")
	_, err = OddsQuery{Game: 1, Serials: "1"}.inPlay(mustPlan(t, "--series=2", "--data-only").spec)
	wantError(t, err, "--serials", "has no serials", "with --cards")
}
