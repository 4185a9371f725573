package play

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

func stream() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// take answers a turn as a server does, with nothing kept from the last.
func take(t testing.TB, level mahjong.Level, turn Turn) (Position, error) {
	t.Helper()
	session, err := New(level, stream())
	if err != nil {
		t.Fatal(err)
	}
	return session.Take(t.Context(), turn)
}

var everyRule = []mahjong.Rules{
	{}, {Match: 3}, {Match: 3, Tray: 3}, {Free: mahjong.ByCover}, {Match: 3, Free: mahjong.ByCover},
	{Rule: mahjong.ClassicRule}, {Rule: mahjong.ClassicRule, Match: 3}, {Rule: mahjong.ClassicRule, Free: mahjong.ByCover},
}

// randomBoard has 18 tiles in rows and stacks, and is often lost from the start.
func randomBoard(random *rand.Rand) (board mahjong.Board) {
	heights := map[[2]int]int{}
	for _, i := range random.Perm(18) {
		at := [2]int{2 * random.IntN(4), 2 * random.IntN(2)}
		board = append(board, mahjong.Tile{Position: mahjong.Position{X: at[0], Y: at[1], Z: heights[at]}, Symbol: mahjong.Symbol(i % 3)})
		heights[at]++
	}
	return board
}

// An engineGame is one long game on the engine itself, which undoes where a turn replays.
type engineGame struct {
	*mahjong.Game
	level  mahjong.Level
	random *rand.Rand
	// standing has the picks and shuffles that have not been undone.
	standing []Action
}

// rebuild forgets what was undone, which would change the next shuffle: it has drawn
// from the stream, and left the engine's list of free tiles in another order.
func (g *engineGame) rebuild() {
	g.Game, _ = g.level.Rules.NewGame(g.level.Board) // The test's boards are valid.
	g.random = stream()
	for _, action := range g.standing {
		g.move(action)
	}
}

func (g *engineGame) move(action Action) (allowed bool) {
	if tile, picks := action.Tile(); picks {
		return g.Pick(tile) == nil
	}
	return g.Shuffle(g.random) == nil
}

func (g *engineGame) do(action Action) (allowed bool) {
	switch action {
	case Look:
		return true
	case AskHint:
		_, found := g.Hint()
		return found
	case Restart:
		for g.do(Undo) {
		}
		return true
	case Undo:
		if allowed = g.Undo(); allowed {
			g.standing = g.standing[:len(g.standing)-1]
		}
		return allowed
	case Shuffle:
		g.rebuild()
	}
	if allowed = g.move(action); allowed {
		g.standing = append(g.standing, action)
	}
	return allowed
}

func (g *engineGame) differsFrom(p Position) bool {
	for i, tile := range p.Tiles {
		if (tile.State != Gone) != g.OnBoard(i) || (tile.State == Free) != slices.Contains(g.Free(), i) {
			return true
		}
	}
	return p.Status != g.Status() || !slices.Equal(p.Tray, g.Tray()) || !slices.Equal(p.Board(), g.Board())
}

func randomAction(random *rand.Rand, game *mahjong.Game) Action {
	switch roll, free := random.IntN(40), game.Free(); {
	case roll < 9:
		return []Action{Undo, Undo, Undo, Undo, Shuffle, Shuffle, Shuffle, AskHint, Restart}[roll]
	case roll < 12 || len(free) == 0:
		return Pick(random.IntN(20))
	default:
		return Pick(free[random.IntN(len(free))])
	}
}

func TestAReplayedGameIsTheEngines(t *testing.T) {
	random, seen := rand.New(rand.NewPCG(15, 15)), map[string]bool{}
	for round := range 12 * len(everyRule) {
		level := mahjong.Level{Board: randomBoard(random), Rules: everyRule[round%len(everyRule)]}
		engine, moves := &engineGame{level: level}, ""
		engine.rebuild()
		for range 60 {
			turn := Turn{moves, randomAction(random, engine.Game)}
			position, err := take(t, level, turn)
			if allowed := engine.do(turn.Action); err != nil || allowed != (position.Refused == "") || engine.differsFrom(position) {
				t.Fatalf("%v on %v: %+v gives %+v and %v, and the engine has %v", level.Rules, level.Board, turn, position, err, engine.Board())
			}
			if again, err := take(t, level, Turn{Moves: position.Moves}); err != nil || engine.differsFrom(again) {
				t.Fatalf("%v on %v: after %+v a reload gives %+v and %v", level.Rules, level.Board, turn, again, err)
			}
			moves = position.Moves
			seen[string(position.Status)], seen[string(position.Refused)], seen[string(position.Shuffled)] = true, true, true
		}
	}
	for want := range strings.FieldsSeq("won lost game-over not-on-board blocked no-match nothing-to-undo symbols tray positions") {
		if !seen[want] {
			t.Errorf("no game met %q", want)
		}
	}
}

func TestBadTurnsNameTheirPartAndCause(t *testing.T) {
	level := mahjong.Level{Board: boardtest.Row("ABBA")}
	for turn, want := range map[Turn]string{
		{Moves: "0..3"}:                           `moves: move 2 is ""`,
		{Moves: "-1"}:                             `moves: move 1 is "-1"`,
		{Moves: "99999999999999999999"}:           "moves: move 1 is",
		{Moves: "0.2"}:                            "moves: move 2 cannot be played on this level: that tile is blocked",
		{Moves: "0.3.1.2.s"}:                      "moves: move 5 cannot be played on this level: the game is over",
		{Moves: strings.Repeat("s.", 20) + "s"}:   "moves: there are 21 shuffles",
		{Moves: strings.Repeat("0.", 1060) + "0"}: "moves: there are 1061 moves",
		{Action: "fly"}:                           `action: "fly" is no action`,
	} {
		if _, err := take(t, level, turn); !problem.IsBadInput(err) || !strings.HasPrefix(problem.Plain.Describe(err), want) {
			t.Errorf("%.40v gives %v, want %s", turn, err, want)
		}
	}
	last := Turn{strings.Repeat("s.", MaxShuffles-1) + "s", Shuffle}
	if position, err := take(t, level, last); err != nil || position.Refused != TooManyShuffles || position.Moves != last.Moves {
		t.Errorf("one shuffle too many gives %+v and %v", position, err)
	}
}

func TestASolutionIsFollowedOnlyFromTheStart(t *testing.T) {
	solution, err := Solve(t.Context(), mahjong.Level{Board: boardtest.Stack("ABAB"), Solution: mahjong.Solution{3, 2, 1, 0}})
	if err != nil || solution.Slots != 3 {
		t.Fatalf("got %+v and %v", solution, err)
	}
	for text, want := range map[string]string{"": "[0 1 2 3] true", "0.1": "[2 3] true", "0.s": "[] false", "0.1.2.3": "[] true", "0.1.2.3.4": "[] false"} {
		moves, _ := ParseMoves(text)
		if got := fmt.Sprint(solution.After(moves)); got != want {
			t.Errorf("after %q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzTurn(f *testing.F) {
	f.Add("0.s.11", "undo")
	f.Add("007..-1.65536", "3")
	f.Fuzz(func(t *testing.T, text, action string) {
		if moves, err := ParseMoves(text); err == nil {
			if again, err := ParseMoves(moves.String()); err != nil || !slices.Equal(again, moves) || len(moves) > maxMoves {
				t.Fatalf("%q is read as %v, and that as %v and %v", text, moves, again, err)
			}
		}
		for _, rules := range everyRule {
			level := mahjong.Level{Board: boardtest.Row("ABABABBABABA"), Rules: rules}
			position, err := take(t, level, Turn{text, Action(action)})
			if err == nil {
				_, err = take(t, level, Turn{Moves: position.Moves})
			} else if problem.IsBadInput(err) {
				continue
			}
			if err != nil {
				t.Errorf("%v: %q and %q give %v", rules, text, action, err)
			}
		}
	})
}

func BenchmarkTheLastTurnOfALateLevel(b *testing.B) {
	level := mahjong.NewGenerator("bench").Level(1400)
	var moves Moves
	for _, tile := range level.Solution[:len(level.Solution)-1] {
		moves = append(moves, Move(tile))
	}
	for turn := (Turn{moves.String(), Pick(level.Solution[len(moves)])}); b.Loop(); {
		if position, err := take(b, level, turn); position.Status != mahjong.Won {
			b.Fatal(position.Status, err)
		}
	}
}
