package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

func at(x, y, z int) mahjong.Tile { return mahjong.Tile{Position: mahjong.Position{X: x, Y: y, Z: z}} }

func TestPlantedFaults(t *testing.T) {
	abba := boardtest.Row("ABBA")
	for _, test := range []struct {
		board    mahjong.Board
		solution mahjong.Solution
		want     string
	}{
		{abba, mahjong.Solution{0, 3, 1, 2}, "<nil>"},
		{abba, mahjong.Solution{0, 3}, "4 tiles and the solution picks 2"},
		{abba, mahjong.Solution{0, 3, 1, 4}, "pick 4: there is no tile 4"},
		{abba, mahjong.Solution{-1, 3, 1, 2}, "pick 1: there is no tile -1"},
		{abba, mahjong.Solution{0, 0, 1, 2}, "pick 2: tile 0 was picked before"},
		{abba, mahjong.Solution{1, 2, 0, 3}, "pick 1: tile 1 is shut in by tiles 0 and 2"},
		{abba, mahjong.Solution{0, 1, 2, 3}, "pick 3: tile 2 needs slot 3"},
		{boardtest.Row("AB"), mahjong.Solution{0, 1}, "symbol 0 is left in the tray"},
		{nil, nil, "no tiles"},
		{mahjong.Board{at(0, 0, 0), at(1, 1, 0)}, mahjong.Solution{0, 1}, "tiles 0 and 1 overlap"},
		{mahjong.Board{at(0, 0, 0), at(1, 1, 3)}, mahjong.Solution{0, 1}, "tile 0 lies under tile 1"},
		{mahjong.Board{at(0, 0, 0), at(2, 0, 1)}, mahjong.Solution{0, 1}, "<nil>"},
		{mahjong.Board{at(2, 1, 0), at(0, 0, 0), at(4, 2, 0), at(9, 9, 0)}, mahjong.Solution{0, 1, 2, 3}, "tile 0 is shut in"},
		{mahjong.Board{at(2, 1, 0), at(0, 0, 0), at(4, 3, 0), at(9, 9, 0)}, mahjong.Solution{0, 1, 2, 3}, "<nil>"},
	} {
		for rule, err := range map[string]error{"tray": replay.Tray(test.board, test.solution, 2), "classic": replay.Classic(test.board, test.solution)} {
			if !strings.Contains(fmt.Sprint(err), test.want) {
				t.Errorf("%s: %v on %v: got %v, want %s", rule, test.solution, test.board, err, test.want)
			}
		}
	}
}

func Example() {
	// One tile lies on its match.
	board := mahjong.Board{{Position: mahjong.Position{Z: 0}}, {Position: mahjong.Position{Z: 1}}}
	fmt.Println(replay.Tray(board, mahjong.Solution{1, 0}, 2))
	fmt.Println(replay.Classic(board, mahjong.Solution{1, 0}))
	// Output:
	// <nil>
	// pick 2: tile 0 lies under tile 1
}
