package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// An Entry is one level of a pack. Its tiles stay undecoded until they are
// needed, so that a large pack is cheap to hold, and so that a fault in them
// costs that level alone.
type Entry struct {
	Number int
	source string
}

// Level decodes the entry. An error means that the level is invalid, and comes
// with as much of it as could be read. Whether the board and the solution keep
// the rules is not checked here.
func (e Entry) Level() (mahjong.Level, error) {
	level := mahjong.Level{Number: e.Number}
	var fields struct{ Tiles, Solution, Skeleton, Name json.RawMessage }
	if err := json.Unmarshal([]byte(e.source), &fields); err != nil {
		return level, err
	}
	level.Skeleton = cmp.Or(nameOrEmpty(fields.Skeleton), nameOrEmpty(fields.Name))

	var err error
	if level.Board, err = decodeBoard(fields.Tiles); err != nil {
		return level, err
	}
	var picks []jsonInt
	if fields.Solution != nil && json.Unmarshal(fields.Solution, &picks) != nil {
		return level, errors.New("the stored solution is wrong: it is not a list of tile indexes")
	}
	// An empty list, which many programs write for "none", leaves the solution nil.
	for _, tile := range picks {
		level.Solution = append(level.Solution, int(tile))
	}
	return level, nil
}

// Board decodes the tiles, whatever may be wrong with the solution.
func (e Entry) Board() (mahjong.Board, error) {
	level, err := e.Level()
	if level.Board != nil {
		return level.Board, nil
	}
	return nil, err
}

// nameOrEmpty returns "" for anything but a string: a studio may use the key otherwise.
func nameOrEmpty(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) != nil {
		return ""
	}
	return skeletonfile.CleanName(text)
}

func decodeBoard(raw json.RawMessage) (mahjong.Board, error) {
	var tiles []json.RawMessage
	if json.Unmarshal(raw, &tiles) != nil || len(tiles) == 0 {
		return nil, errors.New(`there are no tiles; give "tiles" as [[x,y,z,symbol],…]`)
	}
	if len(tiles) > mahjong.MaxTiles {
		return nil, fmt.Errorf("there are %d tiles, and the limit is %d", len(tiles), mahjong.MaxTiles)
	}
	board := make(mahjong.Board, len(tiles))
	var n []jsonInt
	for i, tile := range tiles {
		if json.Unmarshal(tile, &n) != nil || len(n) != 4 {
			return nil, fmt.Errorf("tile %d is %.40q; write it as [x,y,z,symbol], in whole numbers, where a tile is 2 units wide", i, tile)
		}
		board[i] = mahjong.Tile{Position: mahjong.Position{X: int(n[0]), Y: int(n[1]), Z: int(n[2])}, Symbol: mahjong.Symbol(n[3])}
	}
	return board, nil
}

// A jsonInt is an integer that may be written 2.0, as game engines that keep
// positions in floating point do, and it may not be null.
type jsonInt int32

func (w *jsonInt) UnmarshalJSON(text []byte) error {
	n, err := strconv.ParseFloat(string(text), 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) > math.MaxInt32 {
		return errors.New("not a whole number")
	}
	*w = jsonInt(n)
	return nil
}
