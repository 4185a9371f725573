package terminal

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/levels/play"
	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

const seed engine.Seed = "test"

func playPairs(t *testing.T, board mahjong.Board, input string) string {
	t.Helper()
	return playBy(t, mahjong.Rules{}, board, input)
}

func playBy(t *testing.T, rules mahjong.Rules, board mahjong.Board, input string) string {
	t.Helper()
	var out strings.Builder
	if err := Play(t.Context(), cli.Streams{In: strings.NewReader(input), Out: &out}, mahjong.Level{Number: 1, Board: board, Rules: rules}, seed.Rand("shuffle")); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDrawing(t *testing.T) {
	board := append(boardtest.Row("ABCCB"), mahjong.Tile{Position: mahjong.Position{X: 7, Y: 1, Z: 1}})
	want := `
Level 1: 6 of 6 tiles left
+----+----+----+----+----+
|A0  |B   |C   |C+----+  |
+----+----+----+-|A5  |--+
                 +1---+
Free: A0 A5
Tray: [ ] [ ] [ ] [ ]
`
	if got := playPairs(t, board, ""); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestCommands(t *testing.T) {
	for _, test := range []struct{ stack, input, want string }{
		{"ABCABC", "0 1,2\r\nA3 b4 5\n0\n", "> Level 1 is won.\n"},
		{"ABCDABCD", "0 1 2 3", "Tray: [A] [B] [C] [D]\nThe tray is full and the game is lost. Undo or restart.\n> \n"},
		{"ABCDABCD", "0 1 2 3\nu", "Tray: [A] [B] [C] [ ]\n> \n"},
		{"ABCDABCD", "0 1 2 3\ns", "undo before you shuffle.\n> \n"},
		{"ABCDABCD", "0 shuffle 1 2 3 4 5 6 7", "Level 1 is won.\n"},
		{"ABCDABCD", "0 s undo undo undo", "Free: A0\nTray: [ ] [ ] [ ] [ ]\nShuffled. The game can be won from here.\nThere is nothing to undo.\n> \n"},
		{"ABCDABCD", "hint solve", "undo or shuffle.\nWith 4 slots this level is unsolvable.\n> \n"},
		{"ABAB", "0 1 restart solve", "Tray: [ ] [ ] [ ] [ ]\nFrom the start, with 3 slots: 0 1 2 3\n> \n"},
		{"AABB", "H", "Hint: pick A0, then A1. The game can be won after that.\n> \n"},
		{"AABB", "1 0", "> Cannot pick 1: that tile is blocked.\nThe rest of the line was skipped, from \"0\" on.\n> \n"},
		{"AABB", "x", "neither a tile's number nor a command; type help for the list.\n> \n"},
		{"AABB", "q 0\n0", "(q)uit.\n> "},
	} {
		if got := playPairs(t, boardtest.Stack(test.stack), test.input); !strings.HasSuffix(got, test.want) {
			t.Errorf("%q on stack %s: got %s", test.input, test.stack, got)
		}
	}
}

func TestOtherRules(t *testing.T) {
	triples, classic := mahjong.Rules{Match: 3}, mahjong.Rules{Rule: mahjong.ClassicRule}
	for _, test := range []struct {
		rules       mahjong.Rules
		board       mahjong.Board
		input, want string
	}{
		{triples, boardtest.Stack("AABBAB"), "0 1 2", "Tray: [A] [A] [B] [ ] [ ] [ ] [ ]\n"},
		{triples, boardtest.Stack("AABBAB"), "solve", "Rules: triples, a tray of 7 with 3 guaranteed"},
		{triples, boardtest.Stack("AABBAB"), "solve", "From the start, with 5 slots: 0 1 2 3 4 5\n"},
		{triples, boardtest.Stack("AAA"), "hint", "pick A0, then A1, then A2. The game can be won"},
		{mahjong.Rules{Match: 3, Tray: 3}, boardtest.Stack("ABABAB"), "0 1 s", "Tray: [A] [A] [ ]\nNo set had room in the tray"},
		{mahjong.Rules{Free: mahjong.ByCover}, boardtest.Row("ABBA"), "1 2 0 3", "Level 1 is won."},
		{classic, boardtest.Row("ABBA"), "0", "Free: A3\nPicked: [A] [ ]\n"},
		{classic, boardtest.Loose("ABBA"), "0 1", "Cannot pick 1: that tile makes no set of free tiles."},
		{classic, boardtest.Stack("AA"), "solve", "No set is free and the game is lost. Undo, shuffle or restart.\n> With the classic rule this level is unsolvable."},
		{classic, boardtest.Stack("AA"), "s 0 1", "laid out below the board.\nShuffled. The game can be won from here.\nLevel 1 is won."},
	} {
		if got := playBy(t, test.rules, test.board, test.input); !strings.Contains(got, test.want) {
			t.Errorf("%q with %v: got %s", test.input, test.rules, got)
		}
	}
}

func TestBuiltInSkeletonsFitEightyColumnsAndShowEveryFreeTile(t *testing.T) {
	colours := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, skeleton := range mahjong.Skeletons() {
		board, _ := skeleton.Deal(mahjong.Symbols, seed.Rand("deal"))
		game, err := play.New(mahjong.Level{Board: board}, nil)
		if err != nil {
			t.Fatal(err)
		}
		s := session{game: game, faces: facesOf(board), colour: true}
		lines := s.position()
		picture := colours.ReplaceAllString(strings.Join(lines[:slices.IndexFunc(lines, func(l string) bool { return strings.HasPrefix(l, "Free:") })], "\n"), "")
		for line := range strings.Lines(picture) {
			if len(line) > 80 {
				t.Errorf("%s has a line of %d columns", skeleton.Name(), len(line))
			}
		}
		for _, tile := range game.Free() {
			if !regexp.MustCompile(`[|+]` + s.label(board, tile) + `\D`).MatchString(picture) {
				t.Errorf("%s hides tile %d:%s", skeleton.Name(), tile, picture)
			}
		}
	}
}

func TestInterruptEndsAWaitingGame(t *testing.T) {
	in, typed := io.Pipe()
	defer typed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Play(ctx, cli.Streams{In: in, Out: io.Discard}, mahjong.Level{Board: boardtest.Row("AA")}, seed.Rand("shuffle")); err != nil {
		t.Error(err)
	}
}

func FuzzPlay(f *testing.F) {
	f.Add("0 h s 1 u u r solve ? -1 99999999999999999999\n")
	f.Fuzz(func(t *testing.T, input string) {
		for _, rules := range []mahjong.Rules{{}, {Match: 3, Tray: 3}, {Match: 3, Rule: mahjong.ClassicRule}} {
			board := boardtest.Row(strings.Repeat("ABCD", rules.WithDefaults().Match))
			if got := playBy(t, rules, board, input[:min(len(input), 1000)]); strings.Contains(got, "\x1b") {
				t.Errorf("the output has a control sequence: %q", got)
			}
		}
	})
}

func TestASkippedRestOfALineIsAnnounced(t *testing.T) {
	for input, want := range map[string]int{"1 0 3\n": 1, "1\n": 0} {
		if got := playPairs(t, boardtest.Row("ABBA"), input); strings.Count(got, `The rest of the line was skipped, from "0" on.`) != want {
			t.Errorf("%q gives %s", input, got)
		}
	}
}
