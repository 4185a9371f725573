package mahjong_test

import (
	"errors"
	"math/rand/v2"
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

// remaining returns the symbols on the board and in the tray.
func (p position) remaining() (symbols []mahjong.Symbol) {
	for i, tile := range p.board {
		if !p.gone.has(i) || slices.Contains(p.tray, i) {
			symbols = append(symbols, tile.Symbol)
		}
	}
	slices.Sort(symbols)
	return symbols
}

// hasSafeMatch reports whether a set among the tiles keeps the game winnable.
func (p position) hasSafeMatch(tiles []int) bool {
	return slices.ContainsFunc(where(p.legal(), func(tile int) bool { return slices.Contains(tiles, tile) }), func(tile int) bool {
		after := p.picking(tile)
		if len(after.tray) < len(p.tray) {
			return after.winnable()
		}
		return after.hasSafeMatch(p.alike(tiles, tile))
	})
}

func TestGameFollowsTheObviousRules(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		random := seed.Rand("game", rapid.Int().Draw(rt, "seed"))
		m := newModel(rt, randomPosition(random, rapid.SampledFrom(everyGame()).Draw(rt, "rules"), 12), random)
		pick := func(rt *rapid.T) { m.pick(rt) }
		rt.Repeat(map[string]func(*rapid.T){
			"pick": pick, "pick again": pick, "pick more": pick,
			"undo":    func(rt *rapid.T) { m.undo(rt) },
			"shuffle": func(rt *rapid.T) { m.shuffle(rt) },
			"hint":    func(rt *rapid.T) { m.hint(rt) },
			"":        func(rt *rapid.T) { m.compare(rt) },
		})
	})
}

func TestShuffleLeavesABoardThatCanBeWon(t *testing.T) {
	random, games := seed.Rand("shuffles"), everyGame()
	for _, rules := range everyGame() {
		if rules.Rule == mahjong.TrayRule && rules.Slots == rules.Match {
			rules.Tray++ // One slot to spare fills soonest with tiles that are all unlike.
			games = append(games, rules)
		}
	}
	for _, rules := range games {
		for range scaled(25, 2000) {
			m := newModel(t, randomPosition(random, rules, 15), random)
			for range random.IntN(len(m.now.board)) {
				m.pick(t)
			}
			if m.game.Status() == mahjong.Lost && !m.now.classic() {
				m.undo(t)
			}
			m.shuffle(t)
			m.compare(t)
			m.undo(t)
			m.compare(t)
		}
	}
}

// A model makes each move both in a game and in its obvious twin.
type model struct {
	game   *mahjong.Game
	now    position
	past   []position
	random *rand.Rand
}

func newModel(t rapid.TB, start position, random *rand.Rand) *model {
	game, err := start.rules.NewGame(start.board)
	if err != nil {
		t.Fatal(err)
	}
	return &model{game: game, now: start, random: random}
}

// pick tries tiles at random until the game takes one.
func (m *model) pick(t rapid.TB) {
	legal := m.now.legal()
	for _, tile := range m.random.Perm(len(m.now.board)) {
		if err := m.game.Pick(tile); (err == nil) != slices.Contains(legal, tile) {
			t.Fatalf("pick %d: %v in %+v", tile, err, m.now)
		} else if err == nil {
			m.past, m.now = append(m.past, m.now), m.now.picking(tile)
			return
		}
	}
}

func (m *model) undo(t rapid.TB) {
	if undone := m.game.Undo(); undone != (len(m.past) > 0) {
		t.Fatalf("undo is %t after %d moves", undone, len(m.past))
	} else if undone {
		m.past, m.now = m.past[:len(m.past)-1], m.past[len(m.past)-1]
	}
}

func (m *model) shuffle(t rapid.TB) {
	before := m.now
	over := before.cleared() || len(before.tray) == before.rules.Tray
	if err := m.game.Shuffle(m.random); (err != nil) != over {
		t.Fatalf("shuffle: %v in %+v", err, before)
	} else if over {
		return
	}
	m.past, m.now.board = append(m.past, before), m.game.Board()
	if before.classic() {
		m.now = m.now.withTrayPutBack()
	}
	if !slices.Equal(m.now.remaining(), before.remaining()) || !m.now.winnable() || before.rules.ValidateBoard(m.now.board) != nil {
		t.Fatalf("%+v was shuffled to %+v", before, m.now)
	}
	moved := !slices.EqualFunc(before.board, m.now.board, func(a, b mahjong.Tile) bool { return a.Position == b.Position })
	if moved && (!before.classic() || before.withTrayPutBack().allAlike().winnable()) {
		t.Fatalf("tiles moved without need in %+v", before)
	}
}

func (p position) allAlike() position {
	p.board = slices.Clone(p.board)
	for i := range p.board {
		p.board[i].Symbol = 0
	}
	return p
}

func (m *model) hint(t rapid.TB) {
	hint, _ := m.game.Hint()
	winnable, after := !m.now.cleared() && m.now.winnable(), m.now
	for _, tile := range hint.Tiles {
		if !slices.Contains(after.legal(), tile) {
			t.Fatalf("hint %+v breaks the rules in %+v", hint, m.now)
		}
		after = after.picking(tile)
	}
	switch {
	case hint.Winnable != winnable, winnable && !after.winnable():
		t.Fatalf("hint %+v where winnable is %t", hint, winnable)
	case winnable && m.now.hasSafeMatch(m.now.free()) && len(after.tray) > len(m.now.tray):
		t.Fatalf("hint %+v matches nothing, and a safe match is in sight", hint)
	}
}

func (m *model) compare(t rapid.TB) {
	type view struct {
		Board                  mahjong.Board
		Status                 mahjong.Status
		Tray                   []mahjong.Symbol
		InTray                 int
		OnBoard, Free, Choices []int
	}
	now, game := m.now, m.game
	got := view{game.Board(), game.Status(), game.Tray(), game.InTray(), nil, game.Free(), game.AppendChoices(nil)}
	want := view{Board: now.board, Status: mahjong.Playing, InTray: len(now.tray), Free: now.free()}
	want.Choices = where(now.choices(mahjong.Casual), func(tile int) bool { return len(now.picking(tile).tray) < now.rules.Tray })
	if now.cleared() {
		want.Status = mahjong.Won
	} else if len(now.legal()) == 0 {
		want.Status = mahjong.Lost
	}
	for _, tile := range now.tray {
		want.Tray = append(want.Tray, now.board[tile].Symbol)
	}
	for tile := range now.board {
		if game.OnBoard(tile) {
			got.OnBoard = append(got.OnBoard, tile)
		}
		if !now.gone.has(tile) {
			want.OnBoard = append(want.OnBoard, tile)
		}
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("in %+v: %s", now, diff)
	}
}
