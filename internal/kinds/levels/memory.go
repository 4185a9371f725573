package levels

import (
	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// What a plan holds for each thing, in bytes, as measured by its tests.
const (
	bytesPerLevel        = 32
	bytesPerEntry        = 130
	bytesPerEffort       = 170
	bytesPerEarlierLevel = 300
	bytesPerSkeletonTile = 140
	// bytesPerPlanByte is for each byte of a designer's plan, as it is stored.
	bytesPerPlanByte = 3
)

var _ orders.Sizer = (*plan)(nil)

// MemoryBytes implements [orders.Sizer].
func (p *plan) MemoryBytes() int {
	return p.source.memoryBytes() + bytesPerLevel*len(p.source.numbers()) + bytesPerEffort*int(p.efforts.count.Load()) +
		bytesPerEarlierLevel*len(p.earlier) + bytesPerPlanByte*p.planBytes
}

// JobBytes implements [catalogue.JobSizer].
func (p *plan) JobBytes() (making, rendering, finishing int) {
	const (
		// A batch holds each level decoded, which is four times its line, and as two lines.
		linesPerMade = 6
		// A search remembers a dead end for each step, up to a limit.
		mostDeadEnds, bytesPerDeadEnd = 1 << 22, 20
		// A report has up to 3,500 drawings, and a few rows and marks for every level.
		mostDrawings, bytesPerDrawing, bytesPerReported = 3500, 16 << 10, 4 << 10
		// pack.json is up to three times the lines, and its message is another copy.
		linesPerObject = 6
	)
	levels, line := len(p.source.numbers()), p.source.levelBytes()
	finishing = bytesPerDrawing*min(levels, mostDrawings) + bytesPerReported*levels
	if p.PackFormat == objectsFormat {
		finishing += linesPerObject * line * levels
	}
	return bytesPerDeadEnd*min(p.Steps, mostDeadEnds) + linesPerMade*line*min(p.Batch, levels), 0, finishing
}

// levelBytes allows for a solution that the pack lacks.
func (p *packed) levelBytes() int { return p.textBytes / len(p.pack.Entries) * 3 / 2 }

func (g *generated) levelBytes() int {
	const bytesPerTile = 16
	tiles := max(countTiles(g.skeletons)/len(g.skeletons), g.plannedTiles/len(g.swept))
	if g.Box != (box.Size{}) {
		tiles = max(tiles, g.boxes.Tiles(g.swept[len(g.swept)-1]))
	}
	return bytesPerTile * tiles
}

func (p *packed) memoryBytes() int { return p.textBytes + bytesPerEntry*len(p.pack.Entries) }

func (g *generated) memoryBytes() int {
	bytes := g.boxes.MemoryBytes()
	if g.hasLayouts {
		bytes += bytesPerSkeletonTile * countTiles(g.skeletons)
	}
	return bytes
}

func countTiles(skeletons []*mahjong.Skeleton) (tiles int) {
	for _, s := range skeletons {
		tiles += s.Len()
	}
	return tiles
}
