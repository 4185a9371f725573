package box

import "github.com/tirada/tirada/pkg/engine/mahjong"

// A design is a skeleton as its layers, from the bottom up.
type design struct {
	motif  string
	layers []layer
}

// memoryBytes includes the design's entries in its group.
func (d design) memoryBytes() int {
	const perDesign, perLayer, perCell = 200, 64, 4
	bytes := perDesign
	for _, l := range d.layers {
		bytes += perLayer + perCell*len(l.heights)
	}
	return bytes
}

// positions are measured from the centre.
func (d design) positions() (positions []mahjong.Position) {
	for z, l := range d.layers {
		for cell, height := range l.heights {
			if x, y := l.offsetOf(cell); height > 0 {
				positions = append(positions, mahjong.Position{X: x, Y: y, Z: z})
			}
		}
	}
	return positions
}

// A shapeKey is the same for designs that are alike. Unlike ones that happen to
// share a key only cost another try.
type shapeKey uint64

// key needs to try only four of a square's eight symmetries, since every design
// is its own mirror image. Positions from the centre make it the same when moved.
func (d design) key() shapeKey {
	var upright, upsideDown, turnedLeft, turnedRight shapeKey
	for _, p := range d.positions() {
		upright += hash(p.X, p.Y, p.Z)
		upsideDown += hash(p.X, -p.Y, p.Z)
		turnedLeft += hash(p.Y, p.X, p.Z)
		turnedRight += hash(-p.Y, p.X, p.Z)
	}
	return min(upright, upsideDown, turnedLeft, turnedRight)
}

// hash mixes the bits of a position as SplitMix64 does.
func hash(x, y, z int) shapeKey {
	h := shapeKey(x+MaxSide)<<16 | shapeKey(y+MaxSide)<<8 | shapeKey(z)
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}
