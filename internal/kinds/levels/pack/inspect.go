package pack

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// plainKeys are those that engine 1 reads and writes.
var plainKeys = []string{"level", "tiles", "solution", "skeleton", "verdict", "reason", "moves", "three_slots", "win_rate"}

// inspect reads every level once, to set Plain, and to warn of what only shows over
// a whole pack.
func (p *Pack) inspect(units Units, place string) {
	p.Plain = units != Tiles && p.levelsKey == ""
	var boards, fitHalves, fitTiles, countingDown int
	var clashing object
	var twoHeights []int
	var heightFrom string
	remarks := p.settleRates()
	for _, entry := range p.Entries {
		keys := entry.keys()
		tiles, err := splitTiles(keys.get("tiles"))
		p.Plain = p.Plain && err == nil && isPlain(objectOf(entry.source), keys, tiles)
		clashing = addClashingKeys(clashing, keys)
		inTiles, err := positionsOf(tiles, Tiles)
		if err != nil || len(tiles) == 0 {
			continue
		}
		boards++
		p.matches.add(tiles)
		if i := slices.IndexFunc(tiles, func(t rawTile) bool { return t.heightFrom != "" }); i >= 0 {
			twoHeights, heightFrom = append(twoHeights, entry.Number), cmp.Or(heightFrom, tiles[i].heightFrom)
		}
		if inHalves, err := positionsOf(tiles, Halves); err == nil && !overlap(inHalves) {
			fitHalves++
		}
		if !overlap(inTiles) {
			fitTiles++
		}
		if layersCountDown(inTiles) {
			countingDown++
		}
	}

	// Tiles that fit in halves fit in tiles too, with a gap around each.
	switch {
	case units != Tiles && 2*(fitTiles-fitHalves) > boards:
		p.Warnings.Add("units", place, "in %d of %d levels the tiles overlap or lie between units, and would not if a tile were 1 unit wide; if it is, use {units} tiles", fitTiles-fitHalves, boards)
	case units == Tiles && 2*fitHalves > boards:
		p.Warnings.Add("units", place, "in %d of %d levels no two tiles of a layer touch, as if a tile were 2 units wide; if it is, use {units} halves", fitHalves, boards)
	}
	if 2*countingDown > boards {
		p.Warnings.Add("pack", place, "in %d of %d levels z only goes down from 0, and a higher z is read as on top; if yours is the other way, change its sign", countingDown, boards)
	}
	if twoHeights != nil {
		p.Warnings.Add("pack", place, `in %s, tiles have a "layer" and a "z" that differ, and %q is read as the height; if it is not, remove or rename it`, nameLevels(twoHeights), heightFrom)
	}
	for _, m := range clashing {
		p.warnOfClash(place, m, remarks)
	}
}

func (p *Pack) warnOfClash(place string, own member, remarks map[string]string) {
	k, _ := findSweepKey("", own.key)
	unused := remarks[k.name]
	if k.form != "" && !k.fits(own.value) {
		unused = fmt.Sprintf("; a sweep follows only %s, so it does not follow %s", k.form, excerpt(own.value))
	}
	p.Warnings.Add("pack", place, "its key %q is also one that a sweep writes; yours is %q in pack.jsonl, and the sweep's is %q in pack.json%s", own.key, ownPrefix+own.key, sweepPrefix+k.name, unused)
}

// isPlain takes a level as it was written, and with line keys.
func isPlain(written, keys object, tiles []rawTile) bool {
	return slices.Equal(written, keys) && isNumber(keys.get("level")) && checkPlain(tiles) == nil &&
		!slices.ContainsFunc(keys, func(m member) bool { return !slices.Contains(plainKeys, strings.ToLower(m.key)) })
}

// addClashingKeys adds the studio's keys that have the name of a sweep's, each once.
func addClashingKeys(clashing, level object) object {
	for _, m := range level {
		if k, found := findSweepKey(ownPrefix, m.key); found && !clashing.has(k.name) {
			clashing = append(clashing, member{strings.TrimPrefix(m.key, ownPrefix), m.value})
		}
	}
	return clashing
}

func overlap(positions []mahjong.Position) bool {
	for i, p := range positions {
		for _, q := range positions[:i] {
			if p.Z == q.Z && max(p.X-q.X, q.X-p.X, p.Y-q.Y, q.Y-p.Y) < 2 {
				return true
			}
		}
	}
	return false
}

// layersCountDown reports whether layers count down, as they do towards Unity's 2D camera.
func layersCountDown(positions []mahjong.Position) bool {
	lowest, highest := positions[0].Z, positions[0].Z
	for _, p := range positions {
		lowest, highest = min(lowest, p.Z), max(highest, p.Z)
	}
	return lowest < 0 && highest == 0
}
