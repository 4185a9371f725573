package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

// A game is the rules and the player of a sweep, from which its wording follows.
// An invalid level may lack both, so they are taken from the others.
type game struct {
	// rules has the defaults filled in. It has several entries if a pack's levels
	// differ, and none if no level is valid.
	rules  []mahjong.Rules
	player mahjong.Player
	// hasMeans says that effort is that of many games.
	hasMeans bool
}

func gameOf(levels []Level) game {
	g := game{player: mahjong.Casual}
	for _, level := range levels {
		g.hasMeans = g.hasMeans || level.Mean != nil
		if rules := level.Rules.WithDefaults(); isValid(level) && !slices.Contains(g.rules, rules) {
			g.rules, g.player = append(g.rules, rules), cmp.Or(level.Player, mahjong.Casual)
		}
	}
	return g
}

func (g game) String() string {
	switch len(g.rules) {
	case 0:
		return "Rules: no level is valid under its own."
	case 1:
		return fmt.Sprintf("Rules: %v. Player: %s.", g.rules[0], g.player)
	default:
		return fmt.Sprintf("Rules: each level's own, of %d kinds. Player: %s.", len(g.rules), g.player)
	}
}

// hasTray reports whether any level is played with a tray.
func (g game) hasTray() bool {
	return slices.ContainsFunc(g.rules, func(r mahjong.Rules) bool { return r.Rule == mahjong.TrayRule })
}

// tray returns the slots of every level's tray, or 0 if they differ or have none.
func (g game) tray() int {
	if len(g.rules) != 1 || !g.hasTray() {
		return 0
	}
	return g.rules[0].Tray
}

// order names what a solved level has, after "a" or "no".
func (g game) order() string {
	if g.tray() == 0 {
		return "order that clears it under the rules"
	}
	return fmt.Sprintf("order within %d slots", g.rules[0].Slots)
}

func (g game) proof() string {
	if g.tray() == 0 {
		return "Each has a checked solution, and the virtual player cleared it without seeing that."
	}
	return fmt.Sprintf("Each has a checked %s, and the virtual player cleared it with %d.", g.order(), g.tray())
}

// nameOf returns a measure's name in a table.
func (g game) nameOf(measure Measure) string {
	switch {
	case measure == WinRate:
		return "Win rate"
	case measure == Moves:
		return "Moves"
	case g.tray() == mahjong.TraySlots:
		return "Three slots"
	default:
		return "Nearly full"
	}
}

// titleOf returns the title of a measure's curve.
func (g game) titleOf(measure Measure) string {
	games := "in one game"
	if g.hasMeans {
		games = "as the mean of 20 games"
	}
	switch {
	case measure == WinRate:
		return fmt.Sprintf("Win rate of a %s player who never undoes, over %d games", g.player, gate.Plays)
	case measure == Moves:
		return "Moves of the virtual player (picks plus undos), " + games
	case g.tray() == 0:
		return "Times that its tray had one slot left, " + games
	default:
		return fmt.Sprintf("Times that %d of its %d slots held waiting tiles, %s", g.tray()-1, g.tray(), games)
	}
}

// format returns a value of the measure, such as a mean.
func (m Measure) format(value float64) string {
	if m == WinRate {
		return percent(value)
	}
	return fmt.Sprintf("%.1f", value)
}

// formatDifference returns how far one value of the measure is from another.
func (m Measure) formatDifference(difference float64) string {
	if m == WinRate {
		return fmt.Sprintf("%+.1f points", 100*difference)
	}
	return fmt.Sprintf("%+.1f", difference)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// formatCount returns a count with commas between its thousands.
func formatCount(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", formatCount(n/1000), n%1000)
}

func countNoun(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return formatCount(n) + " " + noun + "s"
}

func listLevels(levels []int) string {
	const most = 8
	var numbers []string
	for _, level := range levels[:min(len(levels), most)] {
		numbers = append(numbers, strconv.Itoa(level))
	}
	switch list := strings.Join(numbers, ", "); {
	case len(levels) == 1:
		return "level " + list
	case len(levels) > most:
		return fmt.Sprintf("levels %s and %s more", list, formatCount(len(levels)-most))
	default:
		return "levels " + list
	}
}
