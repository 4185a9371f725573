package mahjong_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A knownBoard has verdicts from other programs.
type knownBoard struct {
	Level      int      `json:"level"`
	Classic    bool     `json:"classic_solvable"`
	TwoSlots   bool     `json:"two_slots_known"`
	LeastSlots int      `json:"least_slots"`
	Tiles      [][4]int `json:"tiles"`
	board      mahjong.Board
}

func readKnown(t *testing.T, name string, count int) []knownBoard {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(testutil.Corpus(t), "mahjong", name))
	if err != nil {
		t.Fatal(err)
	}
	var all []knownBoard
	for line := range bytes.Lines(data) {
		var known knownBoard
		if err := json.Unmarshal(line, &known); err != nil {
			t.Fatal(err)
		}
		for _, n := range known.Tiles {
			known.board = append(known.board, mahjong.Tile{Position: mahjong.Position{X: n[0], Y: n[1], Z: n[2]}, Symbol: mahjong.Symbol(n[3])})
		}
		all = append(all, known)
	}
	if len(all) < count {
		t.Fatalf("%s has %d boards, want %d", name, len(all), count)
	}
	return all
}

func TestCorpusOfSmallBoards(t *testing.T) {
	for _, known := range readKnown(t, "small-boards.jsonl", 9) {
		if got := solvable(t, classic, known.board); got != known.Classic {
			t.Errorf("level %d: classically solvable is %t", known.Level, got)
		}
		for slots := 2; slots <= 5; slots++ {
			if got := solvable(t, mahjong.Solver{Slots: slots}, known.board); got != (slots >= known.LeastSlots) {
				t.Errorf("level %d: solvable with %d slots is %t", known.Level, slots, got)
			}
		}
	}
}

func TestCorpusOfTurtleDeals(t *testing.T) {
	deals, solved := readKnown(t, "turtle-deals.jsonl", 150), 0
	for _, known := range deals {
		if got := solvable(t, classic, known.board); got != known.Classic {
			t.Errorf("level %d: classically solvable is %t", known.Level, got)
		}
		if solvable(t, twoSlots, known.board) {
			solved++
		} else if known.TwoSlots {
			t.Errorf("level %d has a two-slot order, and is called unsolvable", known.Level)
		}
	}
	if solved*100 < 95*len(deals) {
		t.Errorf("%d of %d deals were solved with two slots, want 95%%", solved, len(deals))
	}
	if !slices.EqualFunc(deals[0].board.Sorted(), mahjong.Turtle().Positions(), func(t mahjong.Tile, p mahjong.Position) bool { return t.Position == p }) {
		t.Error("the built-in Turtle is not the Turtle of the deals")
	}
}
