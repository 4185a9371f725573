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

// Fit returns the size to use for a spec. If the spec has none, that is a
// square which takes the list with ease. Otherwise it is the spec's own, once a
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
		side := g.initialSide()
		if size, err := g.growFrom(ctx, Size{side, side}); err != nil || size != (Size{}) {
			return size, err
		}
	}
	_, leftOut, err := g.search(ctx, spec.Size, trialSeed.Rand("wordsearch trial"), trialEffort)
	if len(leftOut) > 0 {
		return Size{}, g.fitError(ctx, leftOut)
	}
	return spec.Size, err
}

const trialSeed engine.Seed = "fit"
