package skeletonfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// WriteMah returns skeletons in mah's format, which holds any of them, with a line for each.
func WriteMah(skeletons []*mahjong.Skeleton) ([]byte, error) {
	boards := make([][]byte, len(skeletons))
	for i, s := range skeletons {
		var err error
		if boards[i], err = json.Marshal(mahBoard{s.Name(), mahLayers(s.Positions())}); err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, "{\"mah\":\"1.0\",\"boards\":[\n%s\n]}\n", bytes.Join(boards, []byte(",\n"))), nil
}

type mahBoard struct {
	Name string    `json:"name"`
	Map  []mahPair `json:"map"`
}

// A mahPair is a layer's z and its rows, or a row's y and the x of each tile.
type mahPair [2]any

func mahLayers(positions []mahjong.Position) (layers []mahPair) {
	tiles := map[int]map[int][]int{}
	for _, p := range positions {
		if tiles[p.Z] == nil {
			tiles[p.Z] = map[int][]int{}
		}
		tiles[p.Z][p.Y] = append(tiles[p.Z][p.Y], p.X)
	}
	for _, z := range slices.Sorted(maps.Keys(tiles)) {
		var rows []mahPair
		for _, y := range slices.Sorted(maps.Keys(tiles[z])) {
			rows = append(rows, mahPair{y, tiles[z][y]})
		}
		layers = append(layers, mahPair{z, rows})
	}
	return layers
}
