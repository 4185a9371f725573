package levels

import (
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

func (p *packed) memoryBytes() int { return p.textBytes + bytesPerEntry*len(p.pack.Entries) }

func (g *generated) memoryBytes() int {
	bytes := g.boxes.MemoryBytes()
	if g.areUsers {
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
