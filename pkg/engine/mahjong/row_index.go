package mahjong

// A rowIndex finds the tiles that may touch a position, which spares comparing every
// tile with every other. Rows that are 32 half tiles apart share a list.
type rowIndex [32][]uint16

func (r *rowIndex) add(tile int, p Position) {
	for y := p.Y - 1; y <= p.Y+1; y++ {
		row := &r[uint(y)%uint(len(r))]
		if *row == nil {
			*row = make([]uint16, 0, 32)
		}
		*row = append(*row, uint16(tile))
	}
}

// near returns the tiles in the order in which they were added.
func (r *rowIndex) near(p Position) []uint16 { return r[uint(p.Y)%uint(len(r))] }
