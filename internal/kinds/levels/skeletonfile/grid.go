package skeletonfile

import (
	"fmt"
	"strings"
)

// A grid has a character for each quarter of a tile: x runs fastest, then y,
// then z from the bottom. Only "1", a tile's top left corner, counts, because
// real files get the other corners wrong.
type grid struct {
	width, height, depth int
	alphabet             string
}

func (g grid) parse(name string, lines []line) ([]*rawSkeleton, error) {
	s, cell := &rawSkeleton{name: name}, 0
	for _, l := range lines {
		for _, char := range l.text {
			if !strings.ContainsRune(g.alphabet, char) {
				return nil, errorAt(l.number, "%q does not belong in the grid; use only the characters %q", char, g.alphabet)
			}
			if char == '1' {
				s.add(cell%g.width, cell/g.width%g.height, cell/g.width/g.height)
			}
			cell++
		}
	}
	cells := g.width * g.height * g.depth
	if cell == cells {
		return []*rawSkeleton{s}, nil
	}
	cause := "the grid is too long"
	if cell < cells {
		cause = "the file is cut short"
	}
	return nil, fmt.Errorf("%s: %d × %d × %d takes %d characters, and there are %d", cause, g.width, g.height, g.depth, cells, cell)
}
