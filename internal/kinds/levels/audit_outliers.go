package levels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A strayFact is a measure on which a level is outlying.
type strayFact struct {
	measure           string
	value, neighbours float64
}

// compareLevels sets each solved level's neighbours, outlying and strays.
func (f *sweepFacts) compareLevels() {
	var solved []*levelFacts
	for i := range f.levels {
		if i > 0 && len(f.Range) > 1 && f.levels[i].Number > f.levels[i-1].Number+1+neighbourReach {
			f.compareSolved(solved)
			solved = nil
		}
		if !f.levels[i].failed() {
			solved = append(solved, &f.levels[i])
		}
	}
	f.compareSolved(solved)
}

// compareSolved takes levels with no long gap of the range among them.
func (f *sweepFacts) compareSolved(solved []*levelFacts) {
	movesMargin, threeSlotsMargin := effortMargins(f.Player)
	for i, level := range solved {
		around := func(reach int) []*levelFacts {
			return slices.Concat(solved[max(0, i-reach):i], solved[i+1:min(len(solved), i+1+reach)])
		}
		peers := around(neighbourReach)
		level.strays = level.compareWinRate(peers, f.Stray)
		if level.Target != 0 {
			peers = slices.DeleteFunc(around(peerReach), func(other *levelFacts) bool {
				return other.Target == 0 || math.Abs(math.Round(1000*other.Target)-math.Round(1000*level.Target)) > peerTargets
			})
		}
		if level.Target == 0 || len(peers) >= fewestPeers {
			level.strays = slices.Concat(level.strays,
				level.compareEffort("moves", peers, movesMargin, func(l *levelFacts) float64 { return l.MeanMoves }),
				level.compareEffort("three_slots", peers, threeSlotsMargin, func(l *levelFacts) float64 { return l.MeanThreeSlots }))
		}
	}
}

func (l *levelFacts) compareWinRate(around []*levelFacts, points int) []strayFact {
	var wins []int
	total := 0
	for _, other := range around {
		wins, total = append(wins, other.Wins), total+other.Wins
	}
	if l.neighbours = l.WinRate(); len(around) > 0 {
		l.neighbours = float64(total) / float64(len(around)*gate.Plays)
	}
	expected := l.neighbours
	l.outlying = standsApart(l.Wins, wins, margin{100, points * gate.Plays / 100})
	if l.Target != 0 {
		expected = math.Round(1000*l.Target) / 1000
		miss := math.Round(1000 * math.Abs(l.WinRate()-expected))
		l.outlying = miss > float64(10*points) && miss > math.Round(1000*cmp.Or(l.Tolerance, mahjong.DefaultTolerance))
	}
	if !l.outlying {
		return nil
	}
	return []strayFact{{"win_rate", l.WinRate(), expected}}
}

func (l *levelFacts) compareEffort(measure string, peers []*levelFacts, m margin, meanOf func(*levelFacts) float64) []strayFact {
	tenths := func(l *levelFacts) int { return int(10*meanOf(l) + 0.5) }
	var around []int
	total := 0
	for _, peer := range peers {
		value := tenths(peer)
		if l.Target != 0 {
			value = value * l.Tiles() / peer.Tiles()
		}
		around, total = append(around, value), total+value
	}
	if !standsApart(tenths(l), around, m) {
		return nil
	}
	return []strayFact{{measure, float64(tenths(l)) / 10, math.Floor(float64(total)/float64(len(around))+0.5) / 10}}
}

// standsApart reports whether a value is beyond a margin from the mean of those
// around it, and from more than half of them on that side.
func standsApart(value int, around []int, m margin) bool {
	// ceiling is a hundred times the most that is still near a value.
	ceiling := func(value int) int { return m.percent*value + 100*m.plus }
	var total, ceilings, farAbove, farBelow int
	for _, other := range around {
		total, ceilings = total+other, ceilings+ceiling(other)
		if 100*other > ceiling(value) {
			farAbove++
		}
		if 100*value > ceiling(other) {
			farBelow++
		}
	}
	n := len(around)
	return 100*total > n*ceiling(value) && 2*farAbove > n || 100*n*value > ceilings && 2*farBelow > n
}

func (f *sweepFacts) checkOutliers(data []byte) error {
	var want [][]string
	for _, level := range f.levels {
		for _, s := range level.strays {
			decimals := 1
			if s.measure == "win_rate" {
				decimals = 3
			}
			row := []string{strconv.Itoa(level.Number), s.measure}
			for _, figure := range []float64{s.value, s.neighbours, s.value - s.neighbours} {
				row = append(row, fmt.Sprintf("%.*f", decimals, figure))
			}
			want = append(want, row)
		}
	}
	return checkRows(data, []string{"level", "measure", "value", "neighbours", "deviation"}, want)
}
