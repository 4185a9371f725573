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

func (g grid) parse(name string, lines []line, n *notes) ([]*rawSkeleton, error) {
	var cells []byte
	for _, l := range lines {
		for _, char := range l.text {
			if !strings.ContainsRune(g.alphabet, char) {
				return nil, errorAt(l.number, "%q does not belong in the grid; use only the characters %q", char, g.alphabet)
			}
		}
		cells = append(cells, l.text...)
	}
	if want := g.width * g.height * g.depth; len(cells) != want {
		cause := "the grid is too long"
		if len(cells) < want {
			cause = "the file is cut short"
		}
		return nil, fmt.Errorf("%s: %d × %d × %d takes %d characters, and there are %d", cause, g.width, g.height, g.depth, want, len(cells))
	}
	g.noteUnevenLine(lines, n)

	s, cell := &rawSkeleton{name: name}, 0
	for _, l := range lines {
		for range len(l.text) {
			x, y, z := cell%g.width, cell/g.width%g.height, cell/g.width/g.height
			if cells[cell] == '1' {
				s.add(x, y, z)
			} else if x+1 < g.width && y+1 < g.height && cells[cell+1] == '2' && string(cells[cell+g.width:][:2]) == "43" {
				n.add(l.number, "left out the tile at (%d,%d,%d), which has three corners and no 1; put a 1 at its top left", x, y, z)
			}
			cell++
		}
	}
	return []*rawSkeleton{s}, nil
}

// noteUnevenLine notes the first line that is not a row, a layer or the whole
// grid. The lines are joined, so one that is too long shifts the tiles after it.
func (g grid) noteUnevenLine(lines []line, n *notes) {
	for _, l := range lines {
		if length := len(l.text); length != g.width && len(lines) != 1 && (len(lines) != g.depth || length != g.width*g.height) {
			n.add(l.number, "this line has %d characters and the grid is %d wide, so tiles may be out of place; give each row a line", length, g.width)
			return
		}
	}
}
