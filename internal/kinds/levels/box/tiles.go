package box

// The default number of tiles grows in a straight line until fullSizeLevel.
const (
	fullSizeLevel = 1200
	// firstTiles is enough for a hard level, so that a plan may open with one.
	firstTiles = 54
	// Late levels fill this much of a deep box, up to lastTiles. A fuller box leaves
	// no room for a motif, but a shallow one has to be fuller.
	fullPercent, deepLayers, percentForEachLayer = 37, 5, 5
	lastTiles                                    = 144
)

// sizeSteps makes neighbouring levels differ in size, by these percentages.
var sizeSteps = [...]int{0, 8, -4, 12, -8, 4, -12}

// Tiles returns the number of tiles in a level's skeleton.
func (g *Generator) Tiles(level int) int {
	if g.spec.Tiles != nil {
		if asked := g.spec.Tiles(level); asked != 0 {
			return asked
		}
	}
	size, match := g.spec.Size, g.spec.Rules.Match
	percent := fullPercent + percentForEachLayer*max(deepLayers-size.Layers, 0)
	last := min(size.volume()*percent/100, lastTiles)
	first := min(firstTiles, last*2/3)
	level = max(level, 1)
	tiles := first + (last-first)*(min(level, fullSizeLevel)-1)/(fullSizeLevel-1)
	tiles += tiles * sizeSteps[(level-1)%len(sizeSteps)] / 100
	return max(tiles/match, 1) * match
}
