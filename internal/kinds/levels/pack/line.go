package pack

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A Line is a swept level, as batches and pack.jsonl hold it: on one line, with
// its tiles as arrays, in half tiles.
type Line struct {
	gate.Result
	// MeanMoves and MeanThreeSlots are those of many games. They are not written,
	// so that a level's line is the same under every engine.
	MeanMoves, MeanThreeSlots float64
	// Redealt says that this sweep gave the level new symbols.
	Redealt bool

	Own Own
	// PackKeys ride on a sweep's first line, since a file of lines has no wrapper.
	PackKeys Keys

	// outline is nil in a whole line.
	outline *outline
}

// Own is what a studio's level has besides a board, and what a sweep hands back.
type Own struct {
	keys    object
	symbols symbolNames
	// tileKeys is the value of "tile_keys", or "".
	tileKeys string
	// tiles is the value of "tiles", if that could not be read.
	tiles string
}

// IsZero reports whether there is nothing to hand back, as with a generated level.
func (o Own) IsZero() bool {
	return len(o.keys) == 0 && o.symbols == nil && o.tileKeys == "" && o.tiles == ""
}

// A header is the start of a line. A new field must be left out at its zero value,
// or stored lines would not be written again to the same bytes.
type header struct {
	Level      int             `json:"level"`
	Verdict    mahjong.Verdict `json:"verdict"`
	Reason     string          `json:"reason,omitempty"`
	Moves      int             `json:"moves"`
	ThreeSlots int             `json:"three_slots"`
	WinRate    float64         `json:"win_rate"`
	Player     mahjong.Player  `json:"player,omitempty"`
	Redealt    bool            `json:"redealt,omitempty"`
	Target     float64         `json:"target,omitempty"`
	Tolerance  float64         `json:"tolerance,omitempty"`
	Tag        string          `json:"tag,omitempty"`
	Rules      mahjong.Rules   `json:"rules,omitzero"`
	Skeleton   string          `json:"skeleton,omitempty"`
}

func (l Line) header() (object, error) {
	// A game that loads the pack should not have to know the defaults.
	var rules mahjong.Rules
	if l.Rules.WithoutDefaults() != rules {
		rules = l.Rules.WithDefaults()
	}
	text, err := json.Marshal(header{
		Level: l.Number, Verdict: l.Verdict, Reason: l.Reason,
		Moves: l.Moves, ThreeSlots: l.ThreeSlots, WinRate: l.WinRate(),
		Player: l.Player, Redealt: l.Redealt, Target: l.Target, Tolerance: l.Tolerance, Tag: l.Tag, Rules: rules, Skeleton: l.Skeleton,
	})
	return objectOf(string(text)), err
}

// line reverses [Line.header].
func (h header) line() (Line, error) {
	for _, share := range []float64{h.WinRate, h.Target, h.Tolerance} {
		if share < 0 || share > 1 {
			return Line{}, fmt.Errorf("level %d has a win rate of %g", h.Level, share)
		}
	}
	if err := cmp.Or(h.Rules.Validate(), h.Player.Validate()); err != nil {
		return Line{}, fmt.Errorf("level %d: %w", h.Level, err)
	}
	level := mahjong.Level{Number: h.Level, Skeleton: h.Skeleton, Rules: h.Rules.WithoutDefaults(), Target: h.Target, Tolerance: h.Tolerance, Tag: h.Tag}
	difficulty := gate.Difficulty{Moves: h.Moves, ThreeSlots: h.ThreeSlots, Wins: int(math.Round(h.WinRate * gate.Plays))}
	return Line{
		Result:  gate.Result{Level: level, Verdict: h.Verdict, Reason: h.Reason, Player: h.Player, Difficulty: difficulty},
		Redealt: h.Redealt,
	}, nil
}

// Marshal returns the line, without a line break.
func (l Line) Marshal() ([]byte, error) {
	keys, err := l.header()
	if err != nil {
		return nil, err
	}
	keys = append(keys, member{"tiles", l.tiles()})
	if len(l.Solution) > 0 {
		keys = append(keys, member{"solution", solutionText(l.Solution)})
	}
	keys = append(keys, l.Own.keys...)
	if l.Own.tileKeys != "" {
		keys = append(keys, member{"tile_keys", l.Own.tileKeys})
	}
	if len(l.PackKeys) > 0 {
		keys = append(keys, member{"pack_keys", object(l.PackKeys).String()})
	}
	return []byte(keys.String()), nil
}

func (l Line) tiles() string { return cmp.Or(l.Own.tiles, tilesAsArrays(l.Board, l.Own.symbols)) }

// SymbolNames returns the pack's symbol for each number on the board, with strings in
// quotes. It is nil if the numbers are the pack's own.
func (l Line) SymbolNames() (names []string) {
	for _, s := range l.Own.symbols {
		name := string(s)
		if isString(name) {
			name = `"` + stringOf(name) + `"`
		}
		names = append(names, name)
	}
	return names
}

// BoardHash tells boards apart, whatever the order of their tiles. Each board
// numbers its named symbols from 0, so their names must count too.
func (l Line) BoardHash() uint64 {
	if l.outline != nil {
		return l.outline.hash
	}
	if l.Own.symbols == nil {
		return l.Board.Hash()
	}
	return engine.Hash(fmt.Appendf(nil, "%x%q", l.Board.Hash(), l.Own.symbols))
}

func solutionText(solution mahjong.Solution) string {
	picks := make([]string, len(solution))
	for i, tile := range solution {
		picks[i] = strconv.Itoa(tile)
	}
	return arrayOf(picks)
}

// ParseLine reads what [Line.Marshal] writes.
func ParseLine(text []byte) (Line, error) {
	copied := string(text)
	if line, isPlain := parsePlainLine(copied); isPlain {
		return line, nil
	}
	return parseAnyLine(copied)
}

func parseAnyLine(text string) (Line, error) {
	var h header
	if err := json.Unmarshal([]byte(text), &h); err != nil {
		return Line{}, fmt.Errorf("not a swept level: %w", err)
	}
	line, err := h.line()
	if err != nil {
		return Line{}, err
	}
	keys := objectOf(text)
	line.Own = Own{keys: ownKeys(keys), tileKeys: keys.get("tile_keys")}
	line.PackKeys = Keys(objectOf(keys.get("pack_keys")))
	if line.Solution, err = solutionOf(keys.get("solution")); err != nil {
		return Line{}, fmt.Errorf("not a swept level: %w", err)
	}
	return line, line.readTiles(keys.get("tiles"))
}

// readTiles takes only what a sweep writes for a board. Anything else is what a
// studio wrote for a level that could not be read.
func (l *Line) readTiles(value string) error {
	if board, rest := cutPlainBoard(value); board != nil && rest == "" && l.Own.tileKeys == "" {
		l.Board = board
		return nil
	}
	if tiles, err := splitTiles(value); err == nil && addTileKeys(tiles, l.Own.tileKeys) == nil {
		if board, names, err := boardOf(tiles, Halves); err == nil && tilesAsArrays(board, names) == value {
			l.Board, l.Own.symbols = board, names
			return nil
		}
	}
	switch {
	case value == "[]":
	case l.Verdict == mahjong.Invalid:
		l.Own.tiles = value
	default:
		return errors.New("not a swept level: its tiles are not as a sweep writes them")
	}
	return nil
}
