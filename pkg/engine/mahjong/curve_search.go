package mahjong

import "math/rand/v2"

// A curveSearch looks for a board with a given win rate, in thousandths.
type curveSearch struct {
	random    *rand.Rand
	player    *playouts
	target    int
	best      Level
	bestError int
}

// try deals candidates on a skeleton, each harder or easier than the last by as
// much as that one missed the target.
func (s *curveSearch) try(skeleton *Skeleton) {
	hardness := min(1000-s.target+300, maxHardness)
	for range dealTries {
		board, solution := skeleton.deal(dealOptionsFor(hardness, skeleton), s.random)
		start := newPlayState(Rules{}, skeleton.sides, board)
		rate := 1000 * s.player.wins(start, quickPlays) / quickPlays
		if abs(rate-s.target) <= quickMargin {
			rate = 1000 * s.player.wins(start, closePlays) / closePlays
		}
		if rateError := abs(rate - s.target); rateError < s.bestError {
			s.best, s.bestError = Level{Skeleton: skeleton.name, Board: board, Solution: solution}, rateError
		}
		if s.bestError <= closeMargin {
			return
		}
		hardness = max(0, min(hardness+(rate-s.target)/2, maxHardness))
	}
}

// Hardness first adds symbols, until each is on four tiles, and then raises
// chainPercent.
const (
	allSymbolsHardness = 600
	maxHardness        = 1400
)

func dealOptionsFor(hardness int, skeleton *Skeleton) dealOptions {
	// Three symbols cannot fill the tray, so any skeleton can be made easy.
	const fewest = TraySlots - 1
	most := max(fewest, min((skeleton.Len()+2)/4, Symbols))
	return dealOptions{
		symbols:      fewest + (most-fewest)*min(hardness, allSymbolsHardness)/allSymbolsHardness,
		chainPercent: 100 * max(hardness-allSymbolsHardness, 0) / (maxHardness - allSymbolsHardness),
	}
}

func abs(n int) int { return max(n, -n) }
