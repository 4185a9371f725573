package check_test

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/engine/bingo/check"
)

func TestColumnGridNamesEachBrokenRule(t *testing.T) {
	good := bingo.Squares{15, 16, 45, 46, 75, 1, 30, 31, 60, 61, 2, 17, 0, 47, 62, 3, 18, 32, 48, 63, 4, 19, 33, 49, 64}
	if err := check.ColumnGrid(&good, bingo.Balls75); err != nil {
		t.Fatal(err)
	}
	for want, change := range map[string]struct {
		square int
		ball   bingo.Ball
	}{
		"16 is in column 1, which holds 1 to 15":  {0, 16},
		"76 is in column 5, which holds 61 to 75": {4, 76},
		"15 comes twice":                {5, 15},
		"the centre is free":            {12, 40},
		"row 5, column 5 has no number": {24, 0},
		"more than 25 squares":          {25, 5},
	} {
		card := good
		card[change.square] = change.ball
		if err := check.ColumnGrid(&card, bingo.Balls75); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestDealtColumnGridsPassOnlyAsTheirOwnGame(t *testing.T) {
	seed, games := engine.Seed("grids"), []bingo.Variant{bingo.Balls75, bingo.Balls80, bingo.Balls30}
	random, coder, rightCode := seed.Rand("test"), bingo.NewCoder(seed), check.FaceCodes(seed)
	for _, dealt := range games {
		grid := bingo.NewColumnGrid(dealt)
		for range 2000 {
			face := bingo.Face{Squares: grid.Deal(bingo.Key(random.Uint64N(grid.Sets())), random)}
			for _, game := range games {
				if err := check.ColumnGrid(&face.Squares, game); (err == nil) != (game == dealt) {
					t.Fatalf("%d of %d balls, checked as %d: %v", face.Squares, dealt, game, err)
				}
			}
			face.Code = coder.CodeOf(&face.Squares)
			moved, below := face, dealt.Columns()
			moved.Squares[0], moved.Squares[below] = moved.Squares[below], moved.Squares[0]
			if !rightCode(&face) || rightCode(&moved) {
				t.Fatalf("the code %s does not tell %d from %d", face.Code, face.Squares, moved.Squares)
			}
		}
	}
}
