package pack

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A symbol is a tile's face as a pack writes it, in JSON: 7 or "bamboo".
type symbol string

// symbolNames gives the symbol for each number on a board. It is nil if the pack
// has only numbers there, which stand for themselves.
type symbolNames []symbol

func (names symbolNames) of(s mahjong.Symbol) symbol {
	if s < 0 || int(s) >= len(names) {
		return symbol(strconv.Itoa(int(s)))
	}
	return names[s]
}

// on returns the symbol of each tile.
func (names symbolNames) on(board mahjong.Board) []symbol {
	symbols := make([]symbol, len(board))
	for i, tile := range board {
		symbols[i] = names.of(tile.Symbol)
	}
	return symbols
}

// splitTiles splits the value of "tiles".
func splitTiles(value string) ([]rawTile, error) {
	elements := elementsOf(value)
	switch {
	case len(elements) == 0:
		return nil, errors.New(`there are no tiles; give "tiles" as [[x,y,z,symbol],…]`)
	case len(elements) > mahjong.MaxTiles:
		return nil, fmt.Errorf("there are %d tiles, and the limit is %d", len(elements), mahjong.MaxTiles)
	}
	tiles := make([]rawTile, len(elements))
	for i, text := range elements {
		tiles[i] = splitTile(text)
	}
	return tiles, nil
}

func positionsOf(tiles []rawTile, units Units) (positions []mahjong.Position, err error) {
	positions = make([]mahjong.Position, len(tiles))
	for i, tile := range tiles {
		if positions[i], err = tile.position(units); err != nil {
			return nil, tile.fault(i, err)
		}
	}
	return positions, nil
}

// boardOf numbers named symbols in sorted order, so that the order of the tiles
// does not change a board's hash or its difficulty.
func boardOf(tiles []rawTile, units Units) (mahjong.Board, symbolNames, error) {
	positions, err := positionsOf(tiles, units)
	if err != nil {
		return nil, nil, err
	}
	symbols := make([]symbol, len(tiles))
	for i, tile := range tiles {
		if symbols[i], err = tile.symbol(); err != nil {
			if key := likelyFace(tile, tiles); key != "" {
				err = fmt.Errorf(`it has no "symbol"; if %.20q is its face, call that "symbol"`, key)
			}
			return nil, nil, tile.fault(i, err)
		}
	}
	var names symbolNames
	if slices.ContainsFunc(symbols, func(s symbol) bool { return isString(string(s)) }) {
		names = slices.Compact(slices.Sorted(slices.Values(symbols)))
	}
	board := make(mahjong.Board, len(tiles))
	for i, s := range symbols {
		number, named := slices.BinarySearch(names, s)
		if !named {
			number, _ = strconv.Atoi(string(s)) // It was written from a number.
		}
		board[i] = mahjong.Tile{Position: positions[i], Symbol: mahjong.Symbol(number)}
	}
	return board, names, nil
}

// likelyFace returns the key that a tile with no "symbol" may have in its place, or "".
// Faces repeat, unlike ids, and vary more than flags do. A misspelt "symbol" is on no
// tile that has the right one.
func likelyFace(tile rawTile, tiles []rawTile) (key string) {
	const mostKeys = 50 // bounds the work for a tile with very many
	if tile.fields[3] != "" {
		return ""
	}
	most := 0
	for _, m := range tile.keys[:min(len(tile.keys), mostKeys)] {
		values, holders, besideSymbol := map[string]bool{}, 0, false
		for _, other := range tiles {
			if value := other.keys.get(m.key); value != "" {
				values[value], holders, besideSymbol = true, holders+1, besideSymbol || other.fields[3] != ""
			}
		}
		repeats := holders == 1 || len(values) < holders
		if (isString(m.value) || isNumber(m.value)) && repeats && !besideSymbol && len(values) > most {
			key, most = m.key, len(values)
		}
	}
	return key
}

// checkPlain returns an error unless every tile is four whole numbers.
func checkPlain(tiles []rawTile) error {
	if i := slices.IndexFunc(tiles, func(t rawTile) bool { return !t.isPlain() }); i >= 0 {
		return fmt.Errorf("tile %d is %.40q; write it as [x,y,z,symbol], in whole numbers, where a tile is 2 units wide", i, tiles[i].text)
	}
	return nil
}

// addTileKeys gives tiles that are arrays their members of "tile_keys".
func addTileKeys(tiles []rawTile, value string) error {
	if value == "" {
		return nil
	}
	each := elementsOf(value)
	if len(each) != len(tiles) {
		return fmt.Errorf(`there are %d tiles and %d "tile_keys"; give an object for each tile, in the same order`, len(tiles), len(each))
	}
	for i, text := range each {
		keys := objectOf(text)
		if !isObject(text) || !isArray(tiles[i].text) || slices.ContainsFunc(fieldNames[:], keys.has) {
			return fmt.Errorf(`entry %d of "tile_keys" is %s; give an object of further keys, for a tile that is an array`, i, excerpt(text))
		}
		tiles[i].keys = keys
	}
	return nil
}

// tileKeysOf returns the value of "tile_keys", or "" if no tile has keys of its own.
func tileKeysOf(tiles []rawTile) string {
	if !slices.ContainsFunc(tiles, func(t rawTile) bool { return len(t.keys) > 0 }) {
		return ""
	}
	each := make([]string, len(tiles))
	for i, tile := range tiles {
		each[i] = tile.keys.String()
	}
	return arrayOf(each)
}

// tilesAsArrays returns the value of "tiles" in a line.
func tilesAsArrays(board mahjong.Board, names symbolNames) string {
	text := append(make([]byte, 0, 14*len(board)), '[')
	for i, tile := range board {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, '[')
		for _, n := range [...]int{tile.X, tile.Y, tile.Z} {
			text = append(strconv.AppendInt(text, int64(n), 10), ',')
		}
		text = append(append(text, names.of(tile.Symbol)...), ']')
	}
	return string(append(text, ']'))
}
