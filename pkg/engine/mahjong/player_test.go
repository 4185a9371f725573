package mahjong_test

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

var players = []mahjong.Player{mahjong.Casual, mahjong.Careful}

func winRateOf(t *testing.T, player mahjong.Player, level mahjong.Level, plays int) float64 {
	t.Helper()
	wins, err := player.Wins(level.Board, level.Rules, plays, seed.Rand("fresh plays", int(level.Board.Hash()>>33)))
	if err != nil {
		t.Fatal(err)
	}
	return float64(wins) / float64(plays)
}

func TestPlayersChooseAsTheirObviousTwinsDo(t *testing.T) {
	random := seed.Rand("players")
	differed := map[bool]int{}
	for _, rules := range everyGame() {
		for range scaled(20, 1000) {
			var picks []int
			for now := randomPosition(random, rules, 30); len(now.legal()) > 0; {
				for _, player := range players {
					got, want := mahjong.Choices(player, rules, now.board, picks), now.choices(player)
					if slices.Sort(got); !slices.Equal(got, want) {
						t.Fatalf("the %s player chooses from %v, want %v, in %+v", player, got, want, now)
					}
				}
				if !slices.Equal(now.choices(mahjong.Casual), now.choices(mahjong.Careful)) {
					differed[rules.PlayersDiffer()]++
				}
				tile := now.legal()[random.IntN(len(now.legal()))]
				picks, now = append(picks, tile), now.picking(tile)
			}
		}
	}
	if differed[true] < 10 || differed[false] > 0 {
		t.Errorf("the players differed %d times where they can, and %d where they cannot", differed[true], differed[false])
	}
}

// crowded returns a board on which 45 tiles are free at first, and soon over 64.
func crowded(match int, random *rand.Rand) (board mahjong.Board) {
	for i, drawn := range random.Perm(45 * 4) {
		corner := [4]mahjong.Position{{X: 1, Y: 1, Z: 1}, {}, {X: 2, Y: 1}, {Y: 2}}[i%4]
		corner.X += 6 * (i / 4)
		board = append(board, mahjong.Tile{Position: corner, Symbol: mahjong.Symbol(drawn / match % 20)})
	}
	return board
}

// longRows has few enough symbols that its games last.
func longRows(tiles, match int, random *rand.Rand) (board mahjong.Board) {
	for i, drawn := range random.Perm(tiles) {
		position := mahjong.Position{X: 2 * (i % 16), Y: 2 * (i / 16 % 3), Z: i / 48}
		board = append(board, mahjong.Tile{Position: position, Symbol: mahjong.Symbol(drawn / match % 4)})
	}
	return board
}

func TestFastGamesMakeThePicksOfPlainOnes(t *testing.T) {
	random := seed.Rand("fast games")
	for _, rules := range everyGame() {
		for i := range scaled(20, 1000) {
			board := randomPosition(random, rules, 90).board
			switch i {
			case 0:
				board = crowded(rules.Match, random)
			case 1, 2: // The most tiles that the fast path takes, and a set more.
				board = longRows((255/rules.Match+i-1)*rules.Match, rules.Match, random)
			}
			for _, player := range players {
				fast, plain := seed.Rand("plays", i), seed.Rand("plays", i)
				got, err := player.Wins(board, rules, 10, fast)
				// Both must have drawn as many numbers, too.
				if want := mahjong.PlainWins(player, rules, board, 10, plain); err != nil || got != want || fast.Uint64() != plain.Uint64() {
					t.Fatalf("%v: the %s player wins %d, want %d (%v), on %#v", rules, player, got, want, err, board)
				}
			}
		}
	}
}

// A firstZero gives the one draw that IntN rejects for every size but a power of two.
type firstZero struct{ draws uint64 }

func (s *firstZero) Uint64() uint64 {
	s.draws++
	return (s.draws - 1) * 0x9e3779b97f4a7c15
}

func TestABitIsDrawnAsTheStandardLibraryDrawsANumber(t *testing.T) {
	for n := 1; n <= 64; n++ {
		ours, theirs := rand.New(new(firstZero)), rand.New(new(firstZero))
		for range 50 {
			if got, want := bits.TrailingZeros64(mahjong.DrawLowestBit(1<<n-1, ours)), theirs.IntN(n); got != want {
				t.Fatalf("drew %d of %d, want %d", got, n, want)
			}
		}
	}
}

func TestCarefulPlayerLooksOneMoveAhead(t *testing.T) {
	// Each row shows its own match one step in, and the stack shows nothing.
	board := boardtest.Row("AABB")
	for _, tile := range boardtest.Stack("CDCD") {
		tile.Y += 4
		board = append(board, tile)
	}
	if got := mahjong.Choices(mahjong.Careful, mahjong.Rules{}, board, nil); !slices.Equal(got, []int{0, 3}) {
		t.Errorf("it chooses from %v", got)
	}
}

// The wanted rates come from a separate program, written from the players'
// definitions. It played only 96 games of triples, on a skeleton of its own.
func TestPlayersWinAsOftenAsAnotherProgramFound(t *testing.T) {
	generator := mahjong.NewGenerator("tirada")
	rates := map[mahjong.Player][]float64{}
	for i := range scaled(24, 100) {
		level := generator.Level(1401 + i*37%100)
		for _, player := range players {
			rates[player] = append(rates[player], winRateOf(t, player, level, 100))
		}
	}
	t.Logf("late levels: casual %.3f, careful %.3f (%.2f to %.2f)", mean(rates[mahjong.Casual]), mean(rates[mahjong.Careful]), slices.Min(rates[mahjong.Careful]), slices.Max(rates[mahjong.Careful]))
	for player, want := range map[mahjong.Player]float64{mahjong.Casual: 0.28, mahjong.Careful: 0.66} {
		if got := mean(rates[player]); math.Abs(got-want) > 0.08 {
			t.Errorf("the %s player wins %.2f of late levels, want about %.2f", player, got, want)
		}
	}

	rules := mahjong.Rules{Match: 3, Free: mahjong.ByCover}
	for symbols, want := range map[int]float64{6: 0.94, 12: 0.35, 18: 0.05} {
		var rates []float64
		for i := range 80 {
			board := mahjong.PlainDeal(rules, offsetLayers(t), symbols, seed.Rand("deal", i))
			rates = append(rates, winRateOf(t, mahjong.Casual, mahjong.Level{Board: board, Rules: rules}, 10))
		}
		t.Logf("%d symbols: %.3f", symbols, mean(rates))
		if got := mean(rates); math.Abs(got-want) > 0.1 {
			t.Errorf("it wins %.2f of triple boards with %d symbols, want about %.2f", got, symbols, want)
		}
	}
}

// offsetLayers returns 144 tiles in four layers, each half a tile off the last.
func offsetLayers(t *testing.T) *mahjong.Skeleton {
	t.Helper()
	var positions []mahjong.Position
	for i := range 144 {
		layer := i / 36
		positions = append(positions, mahjong.Position{X: 2*(i%6) + layer%2, Y: 2*(i/6%6) + layer%2, Z: layer})
	}
	skeleton, err := mahjong.NewSkeleton("offset", positions)
	if err != nil {
		t.Fatal(err)
	}
	return skeleton
}

func TestCasualWinsPlaysTheDefaultGame(t *testing.T) {
	for symbols, want := range map[string]int{"ABCABC": 10, "ABCDABCD": 0} {
		if got, err := mahjong.CasualWins(boardtest.Stack(symbols), 10, seed.Rand("casual")); err != nil || got != want {
			t.Errorf("the stack %s is won %d times of 10, want %d (%v)", symbols, got, want, err)
		}
	}
}
