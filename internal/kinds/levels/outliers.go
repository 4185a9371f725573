package levels

import (
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/render/report"
)

const (
	// neighbourReach is how many solved levels on each side are a level's neighbours.
	neighbourReach = 10
	// A planned level's effort is compared with that of its peers: those of the
	// peerReach solved levels on each side whose targets are within peerTargets of its
	// own, in thousandths. With fewer than fewestPeers it is not compared.
	peerReach, peerTargets, fewestPeers = 30, 100, 4
)

// A margin says when one value is far above another: when it is more than that
// one's percent, plus a constant.
type margin struct{ percent, plus int }

// effortMargins returns the margins of moves and of three-slot moments, in tenths.
// Effort grows with a board's size, and in leaps with its difficulty, so only a
// multiple means much. The virtual player does not look ahead, so its effort varies
// more among levels that are alike to the careful player.
func effortMargins(player mahjong.Player) (moves, threeSlots margin) {
	if player == mahjong.Careful {
		return margin{percent: 275, plus: 300}, margin{percent: 450, plus: 20}
	}
	return margin{percent: 175, plus: 300}, margin{percent: 200, plus: 20}
}

// separates compares two sums of n values each.
func (m margin) separates(high, low, n int) bool { return 100*high > m.percent*low+100*m.plus*n }

// isOutlying reports whether a value is far from the mean of those around it. It
// must be far from their median too, or in a short sweep one outlier would drag the
// mean away from all the rest.
func (m margin) isOutlying(value int, around []int) bool {
	n, sorted := len(around), slices.Sorted(slices.Values(around))
	return n > 0 && (m.separates(sum(around), n*value, n) && m.separates(sorted[(n-1)/2], value, 1) ||
		m.separates(n*value, sum(around), n) && m.separates(value, sorted[n/2], 1))
}

func sum(values []int) (total int) {
	for _, value := range values {
		total += value
	}
	return total
}

// measures are what is compared of a solved level. They are whole numbers, so that
// every machine flags the same levels.
type measures struct {
	player      mahjong.Player
	wins, tiles int
	// moves and threeSlots are means, in tenths.
	moves, threeSlots int
	// planned says that there is a target. That and its tolerance are in thousandths.
	planned           bool
	target, tolerance int
}

func measuresOf(line pack.Line) measures {
	return measures{
		player: line.Player, wins: line.Wins, tiles: line.Tiles(),
		moves: int(math.Round(10 * line.MeanMoves)), threeSlots: int(math.Round(10 * line.MeanThreeSlots)),
		planned: line.Target > 0, target: thousandths(line.Target), tolerance: thousandths(toleranceOf(line.Level)),
	}
}

func thousandths(share float64) int { return int(math.Round(1000 * share)) }

// A neighbourhood is solved levels in order, seen from one of them.
type neighbourhood struct {
	before, after []measures
}

func (n neighbourhood) within(reach int) []measures {
	return slices.Concat(n.before[max(len(n.before)-reach, 0):], n.after[:min(len(n.after), reach)])
}

func (n neighbourhood) wins() (wins []int) {
	for _, other := range n.within(neighbourReach) {
		wins = append(wins, other.wins)
	}
	return wins
}

// winRate returns the mean of the neighbours, or for a level without any its own.
func (n neighbourhood) winRate(level measures) float64 {
	wins := n.wins()
	if len(wins) == 0 {
		wins = []int{level.wins}
	}
	return float64(sum(wins)) / float64(len(wins)*gate.Plays)
}

// strays returns the measures on which a level is outlying. Stray is in points of
// win rate. A planned level's is compared with its target, so a boss is no outlier.
func (n neighbourhood) strays(level measures, stray int) (strays []report.Stray) {
	rate := float64(level.wins) / gate.Plays
	if miss := 1000*level.wins/gate.Plays - level.target; level.planned && max(miss, -miss) > max(10*stray, level.tolerance) {
		strays = append(strays, report.Stray{Measure: report.WinRate, Value: rate, Neighbours: float64(level.target) / 1000})
	}
	if !level.planned && (margin{percent: 100, plus: stray * gate.Plays / 100}).isOutlying(level.wins, n.wins()) {
		strays = append(strays, report.Stray{Measure: report.WinRate, Value: rate, Neighbours: n.winRate(level)})
	}
	moves, threeSlots := n.efforts(level)
	add := func(measure report.Measure, m margin, value int, around []int) {
		if m.isOutlying(value, around) {
			mean := (2*sum(around) + len(around)) / (2 * len(around))
			strays = append(strays, report.Stray{Measure: measure, Value: float64(value) / 10, Neighbours: float64(mean) / 10})
		}
	}
	movesMargin, threeSlotsMargin := effortMargins(level.player)
	add(report.Moves, movesMargin, level.moves, moves)
	add(report.ThreeSlots, threeSlotsMargin, level.threeSlots, threeSlots)
	return strays
}

// efforts returns what a level's moves and three-slot moments are compared with. A
// plan may choose a level's size too, so its peers' are scaled to that size.
func (n neighbourhood) efforts(level measures) (moves, threeSlots []int) {
	if !level.planned {
		for _, other := range n.within(neighbourReach) {
			moves, threeSlots = append(moves, other.moves), append(threeSlots, other.threeSlots)
		}
		return moves, threeSlots
	}
	for _, other := range n.within(peerReach) {
		if other.planned && max(other.target-level.target, level.target-other.target) <= peerTargets {
			moves, threeSlots = append(moves, other.moves*level.tiles/other.tiles), append(threeSlots, other.threeSlots*level.tiles/other.tiles)
		}
	}
	if len(moves) < fewestPeers {
		return nil, nil
	}
	return moves, threeSlots
}

// flagOutliers compares each solved level with those around it. The lines are the
// levels' own, in the same order.
func flagOutliers(levels []report.Level, lines []pack.Line, stray int) {
	var solved []*report.Level
	var all []measures
	for i := range levels {
		if !hasFailed(levels[i]) {
			solved, all = append(solved, &levels[i]), append(all, measuresOf(lines[i]))
		}
	}
	for i, level := range solved {
		around := neighbourhood{all[:i], all[i+1:]}
		level.Neighbours, level.Strays = around.winRate(all[i]), around.strays(all[i], stray)
		level.Outlier = len(level.Strays) > 0 && level.Strays[0].Measure == report.WinRate
	}
}
