package bingo

import (
	"slices"
	"testing"
)

func TestEnumerationGivesTheKnownFigures(t *testing.T) {
	for _, want := range []struct {
		rules                          Rules
		catalogue                      *catalogue
		rowPatterns, layouts, profiles int
	}{
		{Spanish, spanishCatalogue(), 45, 7176, 84},
		{UK, ukCatalogue(), 126, 735_210, 1554},
	} {
		rows := map[layout]bool{}
		for _, l := range want.catalogue.layouts {
			rows[l&everyLane] = true
		}
		got := []int{len(rows), len(want.catalogue.layouts), len(want.catalogue.groups)}
		if !slices.Equal(got, []int{want.rowPatterns, want.layouts, want.profiles}) {
			t.Errorf("%s: row patterns, layouts and profiles are %d, want %d, %d and %d", want.rules, got, want.rowPatterns, want.layouts, want.profiles)
		}
	}
}

func TestCountingTableGivesTheKnownTotal(t *testing.T) {
	table := newSpanishTable(spanishCatalogue())
	if got, want := table.start.completions(), uint64(16_918_713_865_002_078_720); got != want {
		t.Errorf("%d ordered sixes, want %d", got, want)
	}
	if states, moves := 5492, 122_738; len(table.moves) != states+moves {
		t.Errorf("%d entries, want %d states and %d moves", len(table.moves), states, moves)
	}
}

func TestCompletionsAtTheEndsOfEveryMoveAreLayoutSets(t *testing.T) {
	table := spanishTable()
	seen := map[layoutSet]bool{}
	for _, m := range table.start[:len(table.start)-1] {
		for _, number := range []uint64{m.start, m.start + 1, (m.start - 1) % table.start.completions()} {
			six := table.completion(number)
			var total profile
			for _, l := range six {
				total += l.profile()
			}
			if total != seriesProfile || seen[six] {
				t.Fatalf("completion %d has profile %o; seen before: %t", number, total, seen[six])
			}
			seen[six] = true
		}
	}
}

func TestMoveAtFindsEveryMoveInStatesOfAnyLength(t *testing.T) {
	s := state{{}}
	for range 600 {
		s = append(s, move{start: s.completions() + 2})
		for number := range s.completions() {
			if got := s.moveAt(number); got != s[number/2] {
				t.Fatalf("among %d moves, %d is in the one from %d", len(s)-1, number, got.start)
			}
		}
	}
}

func BenchmarkTables(b *testing.B) {
	b.Run("spanish", func(b *testing.B) {
		for b.Loop() {
			newSpanishTable(newCatalogue(spanishLayouts(), 2))
		}
	})
	b.Run("uk", func(b *testing.B) {
		for b.Loop() {
			newUKTable(newCatalogue(ukLayouts(), Rows))
		}
	})
}
