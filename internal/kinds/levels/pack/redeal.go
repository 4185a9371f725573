package pack

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// Symbols are the faces that a game is known to have.
type Symbols struct{ sorted []symbol }

// Symbols returns the faces that the pack's levels use.
func (p Pack) Symbols() Symbols {
	used := map[symbol]bool{}
	for _, entry := range p.Entries {
		for _, s := range entry.symbols() {
			used[s] = true
		}
	}
	return Symbols{slices.Sorted(maps.Keys(used))}
}

// symbols leaves out what is on a single tile, which is likely a slip of the keys.
func (e Entry) symbols() []symbol {
	tiles, _ := splitTiles(e.keys().get("tiles")) // Without tiles there are no symbols.
	counts := map[symbol]int{}
	for _, tile := range tiles {
		s, err := tile.symbol()
		if n, _ := strconv.Atoi(string(s)); err == nil && n >= 0 && n <= mahjong.MaxSymbol {
			counts[s]++
		}
	}
	maps.DeleteFunc(counts, func(_ symbol, count int) bool { return count == 1 })
	return slices.Sorted(maps.Keys(counts))
}

// A Dealer deals a level again on the same tiles, in their order. It uses the
// level's symbols, and spare ones if it needs more.
type Dealer func(old mahjong.Level, spare ...mahjong.Symbol) (mahjong.Level, error)

// Redeal returns the entry with new symbols and a new solution, and all else as it
// was. The spare symbols are those of the pool that the level lacks. Only the
// positions need be readable.
func (e Entry) Redeal(pool Symbols, deal Dealer) (Entry, error) {
	keys := e.keys()
	tiles, err := e.tiles(keys)
	if err != nil {
		return e, err
	}
	positions, err := positionsOf(tiles, e.reading.Units)
	if err != nil {
		return e, err
	}
	names := symbolNames(e.symbols())
	var spare []mahjong.Symbol
	for _, s := range pool.sorted {
		if len(names) <= mahjong.MaxSymbol && !slices.Contains(names[:len(names)-len(spare)], s) {
			names, spare = append(names, s), append(spare, mahjong.Symbol(len(names)))
		}
	}
	if len(names) == 0 {
		return e, errors.New("no symbol of the pack is on two tiles of a level, so there are none to deal")
	}
	if len(spare) == len(names) {
		spare = spare[1:] // The old board is then all of the first.
	}

	old, _, _ := e.decode(keys) // Its board is replaced.
	old.Board = make(mahjong.Board, len(tiles))
	for i, tile := range tiles {
		s, _ := tile.symbol() // One that cannot be read stands as the first.
		old.Board[i] = mahjong.Tile{Position: positions[i], Symbol: mahjong.Symbol(max(slices.Index(names[:len(names)-len(spare)], s), 0))}
	}
	dealt, err := deal(old, spare...)
	if err != nil {
		return e, err
	}
	return e.withSymbols(names.on(dealt.Board), dealt.Solution)
}

func (e Entry) withSymbols(symbols []symbol, solution mahjong.Solution) (Entry, error) {
	level := objectOf(e.source)
	tiles := elementsOf(level.get("tiles"))
	if len(tiles) != len(symbols) {
		return e, fmt.Errorf("it has %d tiles, and %d in the pack", len(symbols), len(tiles))
	}
	for i, text := range tiles {
		tile := splitTile(text)
		if _, err := tile.position(e.reading.Units); err != nil {
			return e, tile.fault(i, err)
		}
		tiles[i] = tile.withSymbol(symbols[i])
	}
	level.set("tiles", arrayOf(tiles))
	level.set("solution", solutionText(solution))
	e.source = level.String()
	return e, nil
}
