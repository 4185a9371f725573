package box

import (
	_ "embed" // For the drawings.
	"math/rand/v2"
	"slices"
	"strings"
)

// drawings has a paragraph for each motif: its name, and its drawings side by
// side. A digit is a tile, and says how high the pile on it wants to be. Each
// drawing mirrors left to right, and has a middle column.
//
// Changing the file changes the skeletons of every seed.
//
//go:embed motifs.txt
var drawings string

// heightScale keeps heights apart when those of higher layers are averaged.
const heightScale = 1 << 12

// A motif is one figure, drawn in several sizes.
type motif struct {
	name     string
	drawings []layer
}

// motifsWithin returns the motifs with those of their drawings that fit a box.
// One that mirrors both ways may also lie on its side.
func motifsWithin(size Size) (motifs []motif) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(drawings), "\n\n") {
		m := parseMotif(paragraph)
		for _, drawing := range m.drawings {
			if drawing.mirrorsVertically() && drawing.down%2 == 1 {
				m.drawings = append(m.drawings, drawing.transposed())
			}
		}
		m.drawings = slices.DeleteFunc(m.drawings, func(l layer) bool { return l.across > size.Across || l.down > size.Down })
		if len(m.drawings) > 0 {
			motifs = append(motifs, m)
		}
	}
	return motifs
}

// parseMotif needs the tallest drawings first.
func parseMotif(paragraph string) motif {
	name, rows, _ := strings.Cut(paragraph, "\n")
	m := motif{name: name}
	for line := range strings.Lines(rows) {
		for i, row := range strings.Fields(line) {
			if i == len(m.drawings) {
				m.drawings = append(m.drawings, layer{across: len(row)})
			}
			drawing := &m.drawings[i]
			drawing.down++
			for _, digit := range strings.ReplaceAll(row, ".", "0") {
				drawing.heights = append(drawing.heights, (digit-'0')*heightScale)
			}
		}
	}
	return m
}

// stretched returns one of the drawings with some of its rows and columns
// repeated. It keeps the drawing's symmetry, and roughly its proportions.
//
// With finest, it takes the most detailed drawing that fits the size which it drew:
// a small one that is stretched far turns into a blob.
func (m motif) stretched(size Size, finest bool, random *rand.Rand) layer {
	drawing := m.drawings[random.IntN(len(m.drawings))]
	across := drawing.across + random.IntN(size.Across-drawing.across+1)
	down := across*drawing.down/drawing.across + random.IntN(4) - 1
	down = max(drawing.down, min(down, size.Down))
	for _, other := range m.drawings {
		if finest && other.across <= across && other.down <= down && len(other.heights) > len(drawing.heights) {
			drawing = other
		}
	}

	columns := repeated(drawing.across, across, true, random)
	rows := repeated(drawing.down, down, drawing.mirrorsVertically(), random)
	base := newLayer(len(columns), len(rows))
	for cell := range base.heights {
		base.heights[cell] = drawing.at(columns[cell%base.across], rows[cell/base.across])
	}
	return base
}

// repeated returns the numbers below count in order, with some repeated so that
// there are up to length of them.
func repeated(count, length int, mirrored bool, random *rand.Rand) []int {
	lines := make([]int, 0, length)
	for range length / count {
		for line := range count {
			lines = append(lines, line)
		}
	}
	for _, line := range random.Perm(count) {
		switch opposite, room := count-1-line, length-len(lines); {
		case room >= 1 && (!mirrored || line == opposite):
			lines = append(lines, line)
		case room >= 2 && line < opposite:
			lines = append(lines, line, opposite)
		}
	}
	slices.Sort(lines)
	return lines
}
