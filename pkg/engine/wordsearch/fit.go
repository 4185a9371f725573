package wordsearch

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine"
)

// A FitError says that a list would not go into a grid.
type FitError struct {
	Size Size
	// LeftOut holds the words that are too long, or else those that the best
	// attempt had no place for.
	LeftOut []Word
	// TooLong says that those words would not fit even an empty grid.
	TooLong bool
	// Enough is a size that takes the whole list with ease. It is zero if none does.
	Enough Size
}

func (e *FitError) Error() string {
	const named = 8
	var names []string
	for _, word := range e.LeftOut[:min(named, len(e.LeftOut))] {
		names = append(names, strconv.Quote(word.Text))
	}
	words := strings.Join(names, ", ")
	if len(e.LeftOut) > named {
		words += fmt.Sprintf(" and %d more", len(e.LeftOut)-named)
	}
	grid := fmt.Sprintf("%d × %d", e.Size.Columns, e.Size.Rows)
	switch {
	case e.TooLong && len(e.LeftOut) == 1:
		return fmt.Sprintf("%s has %d letters and the grid is %s", words, len([]rune(e.LeftOut[0].Letters)), grid)
	case e.TooLong:
		return fmt.Sprintf("%s are too long for a grid of %s", words, grid)
	default:
		return fmt.Sprintf("no place was found for %s in a grid of %s", words, grid)
	}
}

// Fit returns the size to use for a spec. If the spec has none, that is one which
// its words and message fill exactly, or else a square, or a grid in the proportions
// of its shape, which takes them with ease. Otherwise it is the spec's own, once a
// trial puzzle has been made in it. The result depends on the spec alone. If
// the words do not fit, the error is a [*FitError].
func Fit(ctx context.Context, spec Spec) (Size, error) {
	choose := spec.Size == Size{}
	if choose {
		spec.Size = Size{MaxSide, MaxSide}
	}
	g, err := New(spec)
	if err != nil {
		return Size{}, err
	}
	if choose {
		size, err := g.exactSize(ctx)
		if err == nil && size == (Size{}) {
			size, err = g.growFrom(ctx, g.initialSize())
		}
		if err != nil || size != (Size{}) {
			return size, err
		}
	}
	_, leftOut, err := g.search(ctx, spec.Size, trialSeed.Rand("wordsearch trial"), trialEffort)
	if len(leftOut) > 0 {
		return Size{}, g.fitError(ctx, leftOut)
	}
	return spec.Size, err
}

const (
	trialSeed engine.Seed = "fit"
	// trials is how many puzzles in a row a size must give to be chosen or suggested.
	trials = 3
)

func (g *Generator) fitError(ctx context.Context, leftOut []int) error {
	size := g.spec.Size
	failure := &FitError{Size: size, TooLong: len(g.longerThan(g.longestRun)) > 0}
	if larger := g.spec.Shape.grown(size); larger != size {
		var err error
		if failure.Enough, err = g.growFrom(ctx, larger); err != nil {
			return err
		}
	}
	for _, word := range leftOut {
		failure.LeftOut = append(failure.LeftOut, g.spec.Words[word])
	}
	return failure
}

// growFrom returns the first size, from the given one up, in which the trials
// succeed within easyEffort, or zero if there is none.
func (g *Generator) growFrom(ctx context.Context, size Size) (Size, error) {
	shape := g.spec.Shape
	size = g.grownToHold(size, g.letterCount()+len(g.message))
	for trial := 0; trial < trials; trial++ {
		_, leftOut, err := g.search(ctx, size, trialSeed.Rand("wordsearch size", trial), easyEffort)
		switch {
		case err != nil:
			return Size{}, err
		case len(leftOut) == 0:
		case shape.grown(size) == size:
			return Size{}, nil
		default:
			size, trial = shape.grown(size), -1
		}
	}
	return size, nil
}

// grownToHold returns the first size from the given one up that has some number of
// squares, or else the largest.
func (g *Generator) grownToHold(size Size, squares int) Size {
	for shape := g.spec.Shape; shape.outline(size).room() < squares && shape.grown(size) != size; {
		size = shape.grown(size)
	}
	return size
}

// The least sides that are chosen. A shape cannot be recognised in a smaller grid.
const smallestSide, smallestShapedSide = 8, 17

// initialSize leaves about two squares in five to the filler, and the longest word a
// little room to move. Words need a little more room to keep their lanes.
func (g *Generator) initialSize() Size {
	side := smallestSide
	if g.spec.Shape != nil {
		side = smallestShapedSide
	}
	for _, word := range g.words {
		side = max(side, len(word)+1)
	}
	letters, squaresPerFive := g.letterCount(), 8
	if g.spec.Placement == Even {
		squaresPerFive = 9
	}
	return g.grownToHold(g.spec.Shape.sized(min(side, MaxSide)), max((letters*squaresPerFive+4)/5, letters+len(g.message)))
}
