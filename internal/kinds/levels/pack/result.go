package pack

import (
	"encoding/json"
	"fmt"
	"math"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A resultLine is a line of the pack that a sweep writes.
type resultLine struct {
	Level      int              `json:"level"`
	Verdict    mahjong.Verdict  `json:"verdict"`
	Reason     string           `json:"reason,omitempty"`
	Moves      int              `json:"moves"`
	ThreeSlots int              `json:"three_slots"`
	WinRate    float64          `json:"win_rate"`
	Skeleton   string           `json:"skeleton,omitempty"`
	Tiles      [][4]int         `json:"tiles"`
	Solution   mahjong.Solution `json:"solution,omitempty"`
}

// Marshal returns a swept level as a line of a pack, without the line break.
func Marshal(result gate.Result) ([]byte, error) {
	tiles := make([][4]int, len(result.Board))
	for i, tile := range result.Board {
		tiles[i] = [4]int{tile.X, tile.Y, tile.Z, int(tile.Symbol)}
	}
	return json.Marshal(resultLine{
		Level: result.Number, Verdict: result.Verdict, Reason: result.Reason,
		Moves: result.Moves, ThreeSlots: result.ThreeSlots, WinRate: result.WinRate(),
		Skeleton: result.Skeleton, Tiles: tiles, Solution: result.Solution,
	})
}

// Unmarshal reads what [Marshal] writes.
func Unmarshal(line []byte) (gate.Result, error) {
	var r resultLine
	if err := json.Unmarshal(line, &r); err != nil {
		return gate.Result{}, fmt.Errorf("not a swept level: %w", err)
	}
	if r.WinRate < 0 || r.WinRate > 1 {
		return gate.Result{}, fmt.Errorf("level %d has a win rate of %g", r.Level, r.WinRate)
	}
	board := make(mahjong.Board, len(r.Tiles))
	for i, n := range r.Tiles {
		board[i] = mahjong.Tile{Position: mahjong.Position{X: n[0], Y: n[1], Z: n[2]}, Symbol: mahjong.Symbol(n[3])}
	}
	return gate.Result{
		Level:      mahjong.Level{Number: r.Level, Skeleton: r.Skeleton, Board: board, Solution: r.Solution},
		Verdict:    r.Verdict,
		Reason:     r.Reason,
		Difficulty: gate.Difficulty{Moves: r.Moves, ThreeSlots: r.ThreeSlots, Wins: int(math.Round(r.WinRate * gate.Plays))},
	}, nil
}
