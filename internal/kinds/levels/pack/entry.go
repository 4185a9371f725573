package pack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// An Entry is one level of a pack. Its tiles stay undecoded until they are
// needed, so that a large pack is cheap to hold, and so that a fault in them
// costs that level alone.
type Entry struct {
	Number int
	// source is a JSON object, as the studio wrote it.
	source  string
	reading Reading
	// implied are keys that follow from the pack as a whole.
	implied object
}

func sortByNumber(entries []Entry) {
	slices.SortFunc(entries, func(a, b Entry) int { return a.Number - b.Number })
}

// keys returns the level's members, named as in a line.
func (e Entry) keys() object {
	if !e.reading.Keep {
		return objectOf(e.source)
	}
	return withLineKeys(append(objectOf(e.source), e.implied...))
}

func (e Entry) tiles(keys object) ([]rawTile, error) {
	tiles, err := splitTiles(keys.get("tiles"))
	switch fault := stringOf(keys.get(faultKey)); {
	case err != nil && fault != "" && e.reading.Keep:
		return nil, fmt.Errorf("its file could not be read: %.310s", fault)
	case err != nil:
		return nil, err
	case !e.reading.Keep:
		return tiles, checkPlain(tiles)
	}
	return tiles, addTileKeys(tiles, keys.get("tile_keys"))
}

// decode returns the level without its solution, and all else that is the studio's.
func (e Entry) decode(keys object) (level mahjong.Level, own Own, err error) {
	level = mahjong.Level{Number: e.Number, Skeleton: cmp.Or(nameIn(keys, "skeleton"), nameIn(keys, "name"))}
	tiles, err := e.tiles(keys)
	if err == nil {
		level.Board, own.symbols, err = boardOf(tiles, e.reading.Units)
	}
	switch {
	case !e.reading.Keep:
		return level, Own{}, err
	case err != nil:
		own.tiles, own.tileKeys = compact(keys.get("tiles")), compact(keys.get("tile_keys"))
	default:
		own.tileKeys = tileKeysOf(tiles)
	}
	own.keys = ownKeys(keys)
	level.Rules, _ = rulesOf(keys.get("rules"))
	level.Target, level.Tolerance = gjson.Parse(keys.get("target")).Num, gjson.Parse(keys.get("tolerance")).Num
	level.Tag = stringOf(keys.get("tag"))
	return level, own, err
}

// nameIn returns "" for anything but a string: a studio may use the key otherwise.
func nameIn(keys object, key string) string { return skeletonfile.CleanName(stringOf(keys.get(key))) }

// Level decodes the entry. An error means that the level is invalid, and comes
// with as much of it as could be read. Whether the board and the solution keep
// the rules is not checked here.
func (e Entry) Level() (mahjong.Level, error) {
	keys := e.keys()
	level, _, err := e.decode(keys)
	if err != nil {
		return level, err
	}
	level.Solution, err = solutionOf(keys.get("solution"))
	return level, err
}

var errSolution = errors.New("the stored solution is wrong: it is not a list of tile indexes")

// solutionOf returns nil for an empty list, which many programs write for "none".
func solutionOf(value string) (solution mahjong.Solution, _ error) {
	if value != "" && value != "null" && !isArray(value) {
		return nil, errSolution
	}
	for _, pick := range elementsOf(value) {
		tile, whole := userfile.WholeNumber(pick)
		if !whole {
			return nil, errSolution
		}
		solution = append(solution, tile)
	}
	return solution, nil
}

// Board decodes the tiles, whatever may be wrong with the solution.
func (e Entry) Board() (mahjong.Board, error) {
	level, _, err := e.decode(e.keys())
	return level.Board, err
}

// Line returns the line for a result of judging the level, with its reason in the
// pack's own terms.
func (e Entry) Line(result gate.Result) Line {
	_, own, _ := e.decode(e.keys()) // The result tells of any fault.
	result.Reason = explain(result.Reason, own.symbols, e.reading.Units)
	return Line{Result: result, Own: own}
}

// Check returns an error unless a line has the entry's tiles, name and keys. If the
// level was dealt again, it may have other symbols.
func (e Entry) Check(line Line, redealt bool) error {
	if redealt {
		var err error
		if e, err = e.withSymbols(line.Own.symbols.on(line.Board), nil); err != nil {
			return err
		}
	}
	level, own, _ := e.decode(e.keys()) // A line repeats even tiles that cannot be read.
	switch want := (Line{Result: gate.Result{Level: level}, Own: own}); {
	case !slices.Equal(level.Board, line.Board) || want.tiles() != line.tiles() || level.Skeleton != line.Skeleton:
		return errors.New("its board is not the pack's")
	case own.keys.String() != line.Own.keys.String() || own.tileKeys != line.Own.tileKeys:
		return errors.New("its own keys are not the pack's")
	}
	return nil
}
