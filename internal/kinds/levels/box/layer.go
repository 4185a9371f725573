package box

// A layer is a grid of tiles, row by row. All layers of a skeleton have one
// centre, so a layer with one column fewer than another is offset by half a tile.
type layer struct {
	across, down int
	// heights says how much each tile wants others on top of it. Zero is no tile.
	heights []int32
}

func newLayer(across, down int) layer { return layer{across, down, make([]int32, across*down)} }

func (l layer) at(column, row int) int32 { return l.heights[row*l.across+column] }

// offsetOf returns how far a cell's centre is from the layer's, in half tiles.
func (l layer) offsetOf(cell int) (x, y int) {
	return 2*(cell%l.across) - l.across + 1, 2*(cell/l.across) - l.down + 1
}

func (l layer) tiles() (count int) {
	for _, height := range l.heights {
		if height > 0 {
			count++
		}
	}
	return count
}

// A shift is how far a layer lies from the one below, in half tiles.
type shift struct{ x, y int }

// carried returns every tile that the layer can carry with a shift: those that
// would have at least three of their four quarters on it.
func (l layer) carried(s shift) layer {
	above := newLayer(l.across-s.x, l.down-s.y)
	for cell := range above.heights {
		column, row := cell%above.across, cell/above.across
		var sum, resting int32
		for _, height := range [...]int32{l.at(column, row), l.at(column+s.x, row), l.at(column, row+s.y), l.at(column+s.x, row+s.y)} {
			sum, resting = sum+height, resting+min(height, 1)
		}
		if resting >= 3 {
			above.heights[cell] = max(sum/4, 1)
		}
	}
	return above
}

func (l layer) transposed() layer {
	turned := newLayer(l.down, l.across)
	for cell, height := range l.heights {
		turned.heights[cell%l.across*l.down+cell/l.across] = height
	}
	return turned
}

// mirrorsVertically reports whether the top half is the bottom half's mirror image.
func (l layer) mirrorsVertically() bool {
	for cell, height := range l.heights {
		if height != l.at(cell%l.across, l.down-1-cell/l.across) {
			return false
		}
	}
	return true
}
