package prize

import (
	"context"
	"runtime"
	"sync"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Odds say when a prize falls among some cards, and how often it is shared.
type Odds struct {
	Prize     string  `json:"prize"`
	MeanCalls float64 `json:"mean_calls"`
	// Shared is the share of draws in which several cards win on the same call.
	Shared float64 `json:"shared"`
	// ByCall has the share of draws in which the prize falls on each call, from the first.
	ByCall []float64 `json:"by_call"`
}

// Within returns the chance that the prize has fallen by a call.
func (o Odds) Within(calls int) (chance float64) {
	for _, share := range o.ByCall[:calls] {
		chance += share
	}
	return chance
}

// Shapes returns how many ways a card has to win the prize. The cost of its odds
// grows with that.
func (p Prize) Shapes() int { return len(p.shapes) }

// Odds plays draws games on some cards, on all cores. The games are always the
// same ones, so the result depends on its arguments alone.
func (p Prize) Odds(ctx context.Context, v bingo.Variant, cards []Cells, draws int) (Odds, error) {
	inPlay := p.inPlay(cards)
	tallies := make([]tally, runtime.GOMAXPROCS(0))
	var playing sync.WaitGroup
	for i := range tallies {
		playing.Go(func() {
			for draw := i; draw < draws && ctx.Err() == nil; draw += len(tallies) {
				call, isShared := inPlay.firstWin(drawBalls(v, draw))
				if tallies[i].byCall[call]++; isShared {
					tallies[i].shared++
				}
			}
		})
	}
	playing.Wait()

	odds := Odds{Prize: p.Name, ByCall: make([]float64, v)}
	var calls, shared int
	for call := 1; call <= int(v); call++ {
		wins := 0
		for i := range tallies {
			wins += tallies[i].byCall[call]
		}
		odds.ByCall[call-1], calls = float64(wins)/float64(draws), calls+call*wins
	}
	for i := range tallies {
		shared += tallies[i].shared
	}
	odds.MeanCalls, odds.Shared = float64(calls)/float64(draws), float64(shared)/float64(draws)
	return odds, ctx.Err()
}

type tally struct {
	byCall [bingo.Balls + 1]int
	shared int
}

// A ballSet has a bit for each ball.
type ballSet struct{ low, high uint64 }

func (s ballSet) with(ball bingo.Ball) ballSet {
	// A shift by 64 or more gives 0, and ball-64 wraps around for a low ball.
	return ballSet{s.low | 1<<ball, s.high | 1<<(ball-64)}
}

func (s ballSet) within(other ballSet) bool { return s.low&^other.low|s.high&^other.high == 0 }

// drawBalls returns the balls that are out after each call of a numbered game,
// from none to all.
func drawBalls(v bingo.Variant, draw int) []ballSet {
	out := make([]ballSet, v+1)
	for i, ball := range engine.Seed("odds").Rand("draw", draw).Perm(int(v)) {
		out[i+1] = out[i].with(bingo.Ball(ball + 1))
	}
	return out
}

// inPlay has the balls of every shape of every card, card by card.
type inPlay struct {
	needs   []ballSet
	perCard int
}

func (p Prize) inPlay(cards []Cells) inPlay {
	needs := make([]ballSet, 0, len(cards)*len(p.shapes))
	for _, card := range cards {
		for _, s := range p.shapes {
			var need ballSet
			for ball := range card.under(s) {
				need = need.with(ball)
			}
			needs = append(needs, need)
		}
	}
	return inPlay{needs, len(p.shapes)}
}

// firstWin returns the call on which the prize falls, and whether several cards
// win it. Nearly every shape is dismissed by one test against the best call so far.
func (p inPlay) firstWin(out []ballSet) (call int, isShared bool) {
	call = len(out) - 1
	called, winner := out[call], -1
	for i, need := range p.needs {
		if !need.within(called) {
			continue
		}
		for need.within(out[call-1]) {
			call, winner = call-1, -1
		}
		called, isShared, winner = out[call], winner >= 0 && (isShared || winner != i/p.perCard), i/p.perCard
	}
	return call, isShared
}
