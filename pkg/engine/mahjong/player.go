package mahjong

import "math/rand/v2"

// A Player is a way of playing whose win rate measures how hard a board is.
// Players never undo. The zero value is [Casual].
type Player string

const (
	// Casual prefers symbols whose set can be completed from the tray and the
	// free tiles, and among its choices those most held in the tray. It picks at
	// random among equals.
	Casual Player = "casual"
	// Careful differs when no set can be completed. It then prefers a pick that
	// frees a tile on which nothing lies, and whose symbol is in the tray or on a
	// free tile.
	Careful Player = "careful"
)

// Validate returns a [*RuleError] for an unknown player.
func (p Player) Validate() error {
	if p != "" && p != Casual && p != Careful {
		return ruleErrorf("player", "%.40q is not a player; use casual or careful", p)
	}
	return nil
}

// PlayersDiffer reports whether [Careful] can play differently from [Casual]. It
// cannot where only cover blocks, since a tile on which nothing lies is free
// already, or under the classic rule, where having no set is a loss.
func (r Rules) PlayersDiffer() bool { return r.Free != ByCover && !r.classic() }

// Wins plays a board many times and returns the number of wins. The error is that
// of [Player.Validate] or [Rules.ValidateBoard].
func (p Player) Wins(board Board, rules Rules, plays int, random *rand.Rand) (int, error) {
	if err := p.Validate(); err != nil {
		return 0, err
	}
	start, err := validPlayState(rules, board)
	if err != nil {
		return 0, err
	}
	return newPlayouts(p, random).wins(start, plays), nil
}

// CasualWins is [Player.Wins] for [Casual] under the default [Rules].
func CasualWins(board Board, plays int, random *rand.Rand) (int, error) {
	return Casual.Wins(board, Rules{}, plays, random)
}

// A chooser finds the tiles among which a player picks, in memory of its own.
type chooser struct {
	player   Player
	appealOf [MaxTiles / 2]int
	tiles    [MaxTiles]int
}

// choices returns them in the order of t.free. There are none only if no classic
// set is free. The result is valid until the next call.
func (c *chooser) choices(t *playState) []int {
	best, heldOf, match := 0, t.heldOf[:len(t.freeOf)], t.rules.Match
	for symbol, free := range t.freeOf {
		c.appealOf[symbol] = appeal(heldOf[symbol], free, match)
		best = max(best, c.appealOf[symbol]&(-free>>63)) // Only one with free tiles counts.
	}
	pool, symbols := t.free, t.symbols
	if t.classic || c.player == Careful && best < completes {
		pool, best = c.narrow(t), 0
		for _, tile := range pool {
			best = max(best, c.appealOf[symbols[tile]])
		}
	}
	// Every tile is stored and only the best are counted, which avoids a branch.
	count := 0
	for _, tile := range pool {
		c.tiles[count] = tile
		count += 1 + (c.appealOf[symbols[tile]]-best)>>63
	}
	return c.tiles[:count]
}

// narrow returns the picks that the classic rule allows, or else those that
// [Careful] prefers when no set can be completed.
func (c *chooser) narrow(t *playState) []int {
	pool := c.tiles[:0]
	for _, tile := range t.free {
		if t.classic && t.allows(tile) || !t.classic && t.freesVisibleMatch(tile) {
			pool = append(pool, tile)
		}
	}
	if len(pool) == 0 && !t.classic {
		return t.free
	}
	return pool
}

const (
	// completes is what a symbol's appeal gains if its set can be completed. It
	// outweighs the tiles held, which are two at most.
	completes = 3
	appeals   = 2 * completes
)

// appeal ranks a symbol as [Casual] does, by its tiles in the tray and its free
// ones: the higher, the better. The shift gives all ones for a negative number.
func appeal(held, free, match int) int { return held + completes&((match-1-held-free)>>63) }

// freesVisibleMatch reports whether a pick is one that [Careful] prefers.
func (t *playState) freesVisibleMatch(tile int) bool {
	for _, e := range t.graph.edges[tile] {
		if symbol := t.symbols[e.tile]; !t.blockers[e.tile].covered() && t.frees(e) && t.heldOf[symbol]+t.freeOf[symbol] > 0 {
			return true
		}
	}
	return false
}
