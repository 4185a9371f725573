package mahjong_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func start(t *testing.T, board mahjong.Board, picks ...int) *mahjong.Game {
	t.Helper()
	game, err := mahjong.NewGame(board)
	if err != nil {
		t.Fatal(err)
	}
	for _, tile := range picks {
		if err := game.Pick(tile); err != nil {
			t.Fatalf("pick %d: %v", tile, err)
		}
	}
	return game
}

// followHints plays on until there is no hint.
func followHints(t *testing.T, game *mahjong.Game) mahjong.Status {
	t.Helper()
	for hint, found := game.Hint(); found; hint, found = game.Hint() {
		for _, tile := range hint.Tiles {
			if err := game.Pick(tile); err != nil {
				t.Fatalf("hinted tile %d: %v", tile, err)
			}
		}
	}
	return game.Status()
}

func TestFourthUnmatchedTileLoses(t *testing.T) {
	if got := start(t, boardtest.Stack("ABCABC"), 0, 1, 2, 3, 4, 5).Status(); got != mahjong.Won {
		t.Errorf("stack ABCABC is %s", got)
	}
	game := start(t, boardtest.Stack("ABCDABCD"), 0, 1, 2, 3)
	if got := game.Status(); got != mahjong.Lost {
		t.Errorf("stack ABCDABCD is %s", got)
	}
	if pick, shuffle := game.Pick(4), game.Shuffle(seed.Rand("shuffle")); !errors.Is(pick, mahjong.ErrGameOver) || !errors.Is(shuffle, mahjong.ErrGameOver) {
		t.Errorf("a lost game allows a pick (%v) or a shuffle (%v)", pick, shuffle)
	}
	if !game.Undo() || game.Status() != mahjong.Playing {
		t.Error("a loss cannot be undone")
	}
}

func TestRefusedPicks(t *testing.T) {
	game := start(t, boardtest.Row("ABCCBA"), 0)
	for tile, want := range map[int]error{-1: mahjong.ErrNotOnBoard, 0: mahjong.ErrNotOnBoard, 6: mahjong.ErrNotOnBoard, 2: mahjong.ErrBlocked} {
		if err := game.Pick(tile); !errors.Is(err, want) {
			t.Errorf("pick %d: %v, want %v", tile, err, want)
		}
	}
}

func TestHintsWinWhereNoPairIsInSight(t *testing.T) {
	board := slices.Concat(boardtest.Stack("EABCDE"), boardtest.Loose("ABCD"))
	if got := followHints(t, start(t, board)); got != mahjong.Won {
		t.Errorf("the game is %s", got)
	}
}

func TestHintsWinHardLevels(t *testing.T) {
	generator := mahjong.NewGenerator(seed)
	for number := 1500; number < 1500+scaled(4, 100); number++ {
		if got := followHints(t, start(t, generator.Level(number).Board)); got != mahjong.Won {
			t.Errorf("level %d is %s", number, got)
		}
	}
}

func TestShuffleSavesLostBoards(t *testing.T) {
	for _, letters := range []string{"ABCDABCD", "AA"} {
		for picks := range min(len(letters), mahjong.TraySlots) {
			game := start(t, boardtest.Stack(letters), []int{0, 1, 2}[:picks]...)
			if err := game.Shuffle(seed.Rand("shuffle", picks)); err != nil {
				t.Fatal(err)
			}
			if got := followHints(t, game); got != mahjong.Won {
				t.Errorf("stack %s, shuffled after %d picks, is %s", letters, picks, got)
			}
		}
	}
}

func TestUndoCrossesShuffles(t *testing.T) {
	board := boardtest.Stack("ABCDABCD")
	game := start(t, board, 0)
	if err := game.Shuffle(seed.Rand("shuffle")); err != nil || slices.Equal(game.Board(), board) {
		t.Fatalf("the shuffle changed nothing: %v", err)
	}
	game.Undo()
	game.Undo()
	if !slices.Equal(game.Board(), board) || len(game.Tray()) > 0 || !game.OnBoard(0) || game.Undo() {
		t.Errorf("the board is %v and the tray %v", game.Board(), game.Tray())
	}
}

func TestUndoBlocksTilesAgain(t *testing.T) {
	game := start(t, boardtest.Row("ABBA"), 0, 3, 1)
	for range 3 {
		game.Undo()
	}
	if got := game.Free(); !slices.Equal(got, []int{0, 3}) {
		t.Errorf("tiles %v are free", got)
	}
}

// A position is all there is to know of a game.
type position struct {
	board mahjong.Board
	gone  tileSet
	tray  []mahjong.Symbol
}

func (p position) picking(tiles ...int) position {
	for _, tile := range tiles {
		p.gone, p.tray = p.gone.with(tile), afterPick(p.tray, p.board[tile].Symbol)
	}
	return p
}

func (p position) winnable() bool {
	return newBruteForce(p.board).tray(p.gone, p.tray, mahjong.TraySlots)
}

func (p position) remaining() []mahjong.Symbol {
	var symbols []mahjong.Symbol
	for i, tile := range p.board {
		if !p.gone.has(i) {
			symbols = append(symbols, tile.Symbol)
		}
	}
	slices.Sort(symbols)
	return symbols
}

// hasSafeMatch reports whether a match in sight keeps the game winnable.
func (p position) hasSafeMatch() bool {
	free := obviouslyFree(p.board, p.gone)
	return slices.ContainsFunc(free, func(first int) bool {
		if slices.Contains(p.tray, p.board[first].Symbol) {
			return p.picking(first).winnable()
		}
		return len(p.tray) < mahjong.TraySlots-1 && slices.ContainsFunc(free, func(second int) bool {
			return second != first && p.board[first].Symbol == p.board[second].Symbol && p.picking(first, second).winnable()
		})
	})
}

func TestGameFollowsTheObviousRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		random := seed.Rand("game", rapid.Int().Draw(rt, "seed"))
		now := position{board: randomBoard(random, 1+random.IntN(8))}
		game := start(t, now.board)
		var past []position
		pick := func(rt *rapid.T) {
			if game.Status() == mahjong.Playing {
				tile := rapid.SampledFrom(game.Free()).Draw(rt, "tile")
				if err := game.Pick(tile); err != nil {
					rt.Fatal(err)
				}
				past, now = append(past, now), now.picking(tile)
			}
		}
		rt.Repeat(map[string]func(*rapid.T){
			"pick": pick, "pick again": pick, "pick more": pick,
			"undo": func(rt *rapid.T) {
				if undone := game.Undo(); undone != (len(past) > 0) {
					rt.Fatalf("undo is %t after %d moves", undone, len(past))
				} else if undone {
					past, now = past[:len(past)-1], past[len(past)-1]
				}
			},
			"shuffle": func(rt *rapid.T) {
				if game.Shuffle(random) == nil {
					before := now
					past, now.board = append(past, now), game.Board()
					if !slices.Equal(now.remaining(), before.remaining()) || !now.winnable() {
						rt.Fatalf("%+v was shuffled to %+v", before, now)
					}
				}
			},
			"hint": func(rt *rapid.T) { checkHint(rt, game, now) },
			"":     func(rt *rapid.T) { checkPosition(rt, game, now) },
		})
	})
}

func checkHint(t *rapid.T, game *mahjong.Game, now position) {
	hint, _ := game.Hint()
	winnable := game.Status() == mahjong.Playing && now.winnable()
	after := now.picking(hint.Tiles...)
	switch {
	case hint.Winnable != winnable, winnable && !after.winnable():
		t.Fatalf("hint %+v where winnable is %t", hint, winnable)
	case winnable && now.hasSafeMatch() && len(after.tray) > len(now.tray):
		t.Fatalf("hint %+v matches nothing, and a safe match is in sight", hint)
	}
}

func checkPosition(t *rapid.T, game *mahjong.Game, now position) {
	got, want := position{board: game.Board(), tray: game.Tray()}, now
	for tile := range got.board {
		if !game.OnBoard(tile) {
			got.gone = got.gone.with(tile)
		}
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(position{}), cmpopts.EquateEmpty()); diff != "" {
		t.Fatal(diff)
	}
	if free := obviouslyFree(now.board, now.gone); !slices.Equal(game.Free(), free) {
		t.Fatalf("tiles %v are free, want %v", game.Free(), free)
	}
}
