package box

// The default number of tiles grows in a straight line until fullSizeLevel.
const (
	fullSizeLevel = 1200
	// firstSets is enough for a hard level, so that a plan may open with one.
	firstSets = 18
	// Late levels fill this much of the box, up to mostTiles. A fuller box leaves
	// no room for a motif.
	fullPercent, flatPercent = 40, 60
	mostTiles                = 144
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
	// A shallow box has to be fuller, since its bottom layer is more of the whole.
	last := min(size.volume()*(fullPercent+max(5-size.Layers, 0)*(flatPercent-fullPercent)/4)/100, mostTiles)
	first := min(firstSets*match+6*(3-match), last*2/3)
	level = max(level, 1)
	tiles := first + (last-first)*(min(level, fullSizeLevel)-1)/(fullSizeLevel-1)
	tiles += tiles * sizeSteps[(level-1)%len(sizeSteps)] / 100
	return max(tiles/match, 1) * match
}
