package pack

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A studio writes packs in a manner of its own, drawn at random.
type studio struct {
	*rand.Rand
	units                      Units
	spell                      func(string) string
	named, nested, hasTileKeys bool
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func newStudio(seed uint64) studio {
	random := rand.New(rand.NewPCG(seed, 13))
	return studio{
		Rand: random, units: oneOf(random, Halves, Tiles), spell: oneOf(random, strings.ToLower, strings.ToUpper),
		named: oneOf(random, true, false), nested: oneOf(random, true, false), hasTileKeys: oneOf(random, true, false),
	}
}

// keys has some that a sweep writes too.
func (s studio) keys() map[string]any {
	keys := map[string]any{}
	for range s.IntN(5) {
		key := oneOf(s.Rand, "coins", "theme", "moves", "reason", "target", "tag", "rules", "player", "skeleton", "größe", `a"<b>`)
		keys[s.spell(key)] = oneOf[any](s.Rand, 30.0, 0.35, "x y", "\u2028<ñ>", true, nil, []any{1.0, "a"}, map[string]any{"level": 2.0})
	}
	return keys
}

func (s studio) level(number int) (map[string]any, mahjong.Board) {
	board, _ := mahjong.Skeletons()[0].Deal(2+s.IntN(4), s.Rand)
	tiles := make([]any, len(board))
	for i, tile := range board {
		object := map[string]any{s.spell("symbol"): float64(tile.Symbol)}
		if s.named {
			object[s.spell("symbol")] = fmt.Sprint("face ", tile.Symbol)
		}
		if s.hasTileKeys && s.IntN(3) == 0 {
			object["ice"] = float64(i)
		}
		position := object
		if s.nested {
			position = map[string]any{}
			object[s.spell("position")] = position
		}
		scale := map[Units]float64{Halves: 1, Tiles: 2}[s.units]
		position[s.spell("x")], position[s.spell("y")], position[s.spell("z")] = float64(tile.X)/scale, float64(tile.Y)/scale, float64(tile.Z)
		tiles[i] = object
	}
	level := s.keys()
	level[s.spell(oneOf(s.Rand, "id", "level"))], level[s.spell("tiles")] = float64(number), tiles
	return level, board
}

var nestedArray = regexp.MustCompile(`\[\s*\[|\]\s*,\s*\[`)

func TestAStudiosPackComesBackWhole(t *testing.T) {
	rounds := uint64(60)
	if testutil.Long() {
		rounds = 2000
	}
	for seed := range rounds {
		s := newStudio(seed)
		first, board := s.level(1)
		second, _ := s.level(2)
		given := s.keys()
		given[s.spell("levels")] = []any{first, second}
		p := read(t, s.units, string(must(json.MarshalIndent(given, "", "\t"))(t)))

		lines, asArrays := sweep(t, p)
		for i, tile := range lines[0].Board {
			if tile.Position != board[i].Position || strings.TrimPrefix(gjson.Parse(string(lines[0].Own.symbols.of(tile.Symbol))).String(), "face ") != fmt.Sprint(board[i].Symbol) {
				t.Fatalf("seed %d: tile %d is %v, want %v", seed, i, tile, board[i])
			}
		}
		asObjects := objects(t, lines, p, s.units)
		if !holds(decoded(t, asObjects), given) || nestedArray.MatchString(asObjects) {
			t.Fatalf("seed %d: %s\ncame back as\n%s", seed, p.Text, asObjects)
		}

		// A sweep of either file finds the same, so neither has lost anything.
		for format, again := range map[string]Pack{"objects": read(t, s.units, asObjects), "arrays": read(t, Halves, asArrays)} {
			if _, got := sweep(t, again); got != asArrays {
				t.Fatalf("seed %d, as %s:\n%s", seed, format, cmp.Diff(asArrays, got))
			}
		}
	}
}

func TestBothFormats(t *testing.T) {
	p := read(t, Tiles, `{"v":1,"levels":[{"id":4,"moves":30,"tiles":[{"x":0.0,"y":0,"z":0,"symbol":"koi"},{"x":1.5,"y":0,"z":0,"symbol":"koi","ice":2}]}]}`)
	lines, asArrays := sweep(t, p)
	lines[0].Solution = mahjong.Solution{0, 1}
	fromArrays := read(t, Halves, asArrays)
	for _, test := range [][2]string{
		{string(must(lines[0].Marshal())(t)), `{"level":4,"verdict":"solved","moves":2,"three_slots":0,"win_rate":1,"tiles":[[0,0,0,"koi"],[3,0,0,"koi"]],` +
			`"solution":[0,1],"id":4,"own_moves":30,"tile_keys":[{},{"ice":2}],"pack_keys":{"v":1}}`},
		{objects(t, lines, p, Tiles), `{"v":1,"levels":[` + "\n" +
			`{"id":4,"moves":30,"tiles":[{"x":0.0,"y":0,"z":0,"symbol":"koi"},{"x":1.5,"y":0,"z":0,"symbol":"koi","ice":2}],` +
			`"level":4,"verdict":"solved","tirada_moves":2,"three_slots":0,"win_rate":1,"solution":[0,1]}` + "\n]}\n"},
		{objects(t, lines, fromArrays, Halves), `{"v":1,"levels":[` + "\n" +
			`{"level":4,"verdict":"solved","tirada_moves":2,"three_slots":0,"win_rate":1,` +
			`"tiles":[{"x":0,"y":0,"z":0,"symbol":"koi"},{"x":3,"y":0,"z":0,"symbol":"koi","ice":2}],"solution":[0,1],"id":4,"moves":30}` + "\n]}\n"},
	} {
		if test[0] != test[1] {
			t.Errorf("got\n%s\nwant\n%s", test[0], test[1])
		}
	}
}

func TestChecksRejectPlantedFaults(t *testing.T) {
	p := read(t, Halves, `{"v":1,"levels":[{"id":4,"coins":30,"tiles":[{"x":0,"y":0,"z":0,"symbol":"koi"},{"x":6,"y":0,"z":0,"symbol":"koi","ice":2}]}]}`)
	lines, line := sweep(t, p)
	plant := func(text, old, fault string) []byte {
		if !strings.Contains(text, old) {
			t.Fatalf("%s is not in %s", old, text)
		}
		return []byte(strings.ReplaceAll(text, old, fault))
	}
	for old, fault := range map[string]string{`koi`: `eel`, `[6,`: `[8,`, `:30`: `:31`, `,"coins":30`: ``, `"ice":2`: `"ice":3`} {
		changed := must(ParseLine(plant(line, old, fault)))(t)
		if p.Entries[0].Check(changed, false) == nil || (p.Entries[0].Check(changed, true) == nil) != (old == "koi") {
			t.Errorf("a line with %s for %s is judged wrongly", fault, old)
		}
	}
	for old, fault := range map[string]string{
		`koi`: `eel`, `"x":6`: `"x":8`, `:30`: `:31`, `"ice":2`: `"ice":3`, `"v":1`: `"v":2`, `"level":4`: `"level":5`,
		`solved`: `invalid`, `"win_rate":1`: `"win_rate":0.5`, `"solution":[`: `"solution":[0,`, "\n]}": `,{"id":5}]}`, `"levels"`: `"level"`,
	} {
		if CheckObjects(plant(objects(t, lines, p, Halves), old, fault), lines, Halves) == nil {
			t.Errorf("a pack with %s for %s passes", fault, old)
		}
	}
}
