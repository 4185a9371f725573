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

// appendChoices appends the tiles among which the player picks, in the order of
// t.free. There are none only if the game is over.
func (p Player) appendChoices(choices []int, t *playState) []int {
	start, best := len(choices), 0
	classic, careful := t.classic, p == Careful
	for _, tile := range t.free {
		if classic && !t.allows(tile) {
			continue
		}
		appeal := t.appeal(tile)
		if careful && appeal < completes && t.freesVisibleMatch(tile) {
			appeal += looksAhead
		}
		if appeal > best {
			choices, best = choices[:start], appeal
		}
		if appeal == best {
			choices = append(choices, tile)
		}
	}
	return choices
}

// What a pick's appeal gains. Each outweighs any number of tiles held.
const (
	looksAhead = 3
	completes  = 2 * looksAhead
	appeals    = completes + 3
)

// appeal ranks a free tile as [Casual] does: the higher, the better.
func (t *playState) appeal(tile int) int {
	symbol := t.symbols[tile]
	held := t.heldOf[symbol]
	return held + completes&((t.rules.Match-1-held-t.freeOf[symbol])>>63)
}

// freesVisibleMatch reports whether a pick is one that [Careful] prefers.
func (t *playState) freesVisibleMatch(tile int) bool {
	for _, e := range t.graph.edges[tile] {
		if symbol := t.symbols[e.tile]; !t.blockers[e.tile].covered() && t.frees(e) && t.heldOf[symbol]+t.freeOf[symbol] > 0 {
			return true
		}
	}
	return false
}
