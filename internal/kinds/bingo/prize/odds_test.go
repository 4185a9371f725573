package prize

import (
	"math"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/kinds/bingo/game"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// deal returns the cards of some series, under UK rules if they are of 90 balls.
func deal(t testing.TB, v bingo.Variant, series int) (cards []Cells) {
	g := game.New(game.Options{Variant: v, Options: bingo.Options{Rules: bingo.UK, Method: bingo.Exact}})
	_, appendNext, err := g.Candidates(game.Request{Seed: "odds"})
	for i := 0; err == nil && i < series; i++ {
		faces := make([]bingo.Face, v.CardsPerSeries())
		err = g.Parse(appendNext(nil), faces)
		for _, face := range faces {
			cards = append(cards, CellsOf(v, &face.Squares))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return cards
}

func oddsOf(t testing.TB, v bingo.Variant, name string, cards []Cells, draws int) Odds {
	p, err := Find(nil, v, name)
	if err != nil {
		t.Fatal(err)
	}
	odds, err := p.Odds(t.Context(), v, cards, draws)
	if err != nil {
		t.Fatal(err)
	}
	return odds
}

// The means are exact. The last of k numbers among n balls comes on call
// k(n+1)/(k+1), and inclusion and exclusion over twelve lines gives the first.
func TestOneCardWinsWhenTheorySays(t *testing.T) {
	t.Parallel()
	const draws = 20_000
	for _, c := range []struct {
		balls bingo.Variant
		name  string
		mean  float64
	}{{75, "line", 41.3686}, {75, "corners", 60.8}, {75, "blackout", 72.96}, {90, "blackout", 85.3125}} {
		odds, variance := oddsOf(t, c.balls, c.name, deal(t, c.balls, 1)[:1], draws), 0.0
		for i, share := range odds.ByCall {
			variance += share * math.Pow(float64(i+1)-c.mean, 2)
		}
		if math.Abs(odds.MeanCalls-c.mean) > 3*math.Sqrt(variance/draws) || odds.Shared != 0 || math.Abs(odds.Within(int(c.balls))-1) > 1e-9 {
			t.Errorf("%d balls, %s: got %+v, want a mean of %v", c.balls, c.name, odds, c.mean)
		}
	}
}

// Another program simulated these, with other cards and a standard error of 0.3 points.
func TestAHallOf600SeriesAgreesWithAnotherSimulation(t *testing.T) {
	t.Parallel()
	cards := deal(t, bingo.Balls90, 600)
	for name, want := range map[string]Odds{
		"line": {MeanCalls: 15.4, Shared: 0.176}, "two-lines": {MeanCalls: 37.3, Shared: 0.134}, "blackout": {MeanCalls: 54.1, Shared: 0.143},
	} {
		got := oddsOf(t, bingo.Balls90, name, cards, 10_000)
		if math.Abs(got.MeanCalls-want.MeanCalls) > 0.2 || math.Abs(got.Shared-want.Shared) > 0.013 {
			t.Errorf("%s falls on call %.2f and is shared in %.3f, want %v and %v", name, got.MeanCalls, got.Shared, want.MeanCalls, want.Shared)
		}
	}
}

func TestTheFirstWinIsThatOfTheCardsOneByOne(t *testing.T) {
	t.Parallel()
	for _, v := range []bingo.Variant{90, 75, 80, 30} {
		cards := deal(t, v, 30/v.CardsPerSeries())
		for _, name := range Names(v) {
			p, _, _ := named(v, name)
			for draw := range 50 {
				out, calls := drawBalls(v, draw), bingo.Calls{}
				for call := range int(v) {
					for ball := range bingo.Ball(v) + 1 {
						if out[call].with(ball) == out[call+1] {
							calls = append(calls, ball)
						}
					}
				}
				var won []int
				for _, card := range cards {
					won = append(won, p.Progress(card, calls).Call)
				}
				slices.Sort(won)
				if call, isShared := p.inPlay(cards).firstWin(out); call != won[0] || isShared != (won[1] == won[0]) {
					t.Fatalf("%d balls, %s: got call %d and shared %t, but the cards win on %d", v, name, call, isShared, won)
				}
			}
		}
	}
}
