package pack

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// A sweepKey is one that a sweep writes on a level, besides its number, tiles and
// solution.
type sweepKey struct {
	name string
	// fits reports whether a sweep could have written a value.
	fits func(value string) bool
	// measured is set on what each sweep finds afresh. The rest a studio may give.
	measured bool
	// form says what fits, for a key that changes how a level is judged.
	form string
	// isRate is set on those that [Pack.settleRates] also reads in other notations.
	isRate bool
}

var sweepKeys = []sweepKey{
	{name: "verdict", fits: isString, measured: true},
	{name: "reason", fits: isString, measured: true},
	{name: "moves", fits: isNumber, measured: true},
	{name: "three_slots", fits: isNumber, measured: true},
	{name: "win_rate", fits: isNumber, measured: true},
	{name: "player", fits: isPlayer, measured: true},
	{name: "redealt", fits: isBool, measured: true},
	{name: "target", fits: isShare, isRate: true},
	{name: "tolerance", fits: isShare, isRate: true},
	{name: "tag", fits: isString},
	{name: "rules", fits: isRules, form: "a tray, slots, match, rule and free that make a game"},
	{name: "skeleton", fits: isString},
	{name: "tile_keys", fits: isArray},
	{name: "pack_keys", fits: isObject},
}

func isNumber(value string) bool { return gjson.Parse(value).Type == gjson.Number }
func isBool(value string) bool   { return gjson.Parse(value).IsBool() }

func isShare(value string) bool {
	n := gjson.Parse(value)
	return n.Type == gjson.Number && n.Num >= 0 && n.Num <= 1
}

func isPlayer(value string) bool {
	return isString(value) && mahjong.Player(stringOf(value)).Validate() == nil
}

func isRules(value string) bool {
	_, valid := rulesOf(value)
	return valid
}

// rulesOf returns the default rules for anything but those of a game that can be swept.
func rulesOf(value string) (_ mahjong.Rules, valid bool) {
	var rules mahjong.Rules
	decoder := json.NewDecoder(strings.NewReader(value))
	decoder.DisallowUnknownFields()
	if !isObject(value) || decoder.Decode(&rules) != nil || rules.Validate() != nil {
		return mahjong.Rules{}, false
	}
	return rules.WithoutDefaults(), true
}

// A studio may have a key of its own by the name of a sweep's, such as a limit of
// "moves". Both are kept. In a line, which scripts read, the studio's takes a
// prefix; in a pack of objects, which the game reads, the sweep's does.
const (
	ownPrefix   = "own_"
	sweepPrefix = "tirada_"
)

// findSweepKey returns the sweep's key that a key is, after a prefix.
func findSweepKey(prefix, key string) (sweepKey, bool) {
	name, prefixed := strings.CutPrefix(key, prefix)
	i := slices.IndexFunc(sweepKeys, func(k sweepKey) bool { return prefixed && strings.EqualFold(k.name, name) })
	if i < 0 {
		return sweepKey{}, false
	}
	return sweepKeys[i], true
}

// withLineKeys returns a level with its keys named as in a line, so that each of
// sweepKeys means what a sweep means by it.
func withLineKeys(level object) object {
	swept := wasSwept(level)
	renamed := make(object, 0, len(level))
	for _, m := range level {
		if k, found := findSweepKey(sweepPrefix, m.key); found {
			if k.fits(m.value) {
				renamed = append(renamed, member{k.name, m.value})
			}
			continue
		}
		if k, found := findSweepKey("", m.key); found && (!k.fits(m.value) || k.measured && !swept || hasPrefixed(level, k.name)) {
			m.key = ownPrefix + m.key
		}
		renamed = append(renamed, m)
	}
	return renamed
}

// hasPrefixed reports whether a sweep has left a key's name to the studio.
func hasPrefixed(level object, name string) bool {
	return slices.ContainsFunc(level, func(m member) bool {
		k, found := findSweepKey(sweepPrefix, m.key)
		return found && k.name == name
	})
}

func wasSwept(level object) bool {
	verdicts := []mahjong.Verdict{mahjong.Solved, mahjong.Unsolvable, mahjong.Undecided, mahjong.Invalid}
	return slices.Contains(verdicts, mahjong.Verdict(stringOf(level.get("verdict")))) ||
		hasPrefixed(level, "verdict") || level.has("verdict") && level.has("three_slots")
}

// withStudioKeys reverses [withLineKeys].
func withStudioKeys(level object) object {
	renamed := slices.Clone(level)
	for i, m := range level {
		k, found := findSweepKey(ownPrefix, m.key)
		if !found {
			continue
		}
		renamed[i].key = strings.TrimPrefix(m.key, ownPrefix)
		for j, other := range level {
			if strings.EqualFold(other.key, k.name) {
				renamed[j].key = sweepPrefix + k.name
			}
		}
		// Where the sweep has nothing to say, null shows whose the other key is.
		_, form := readRate(m.value)
		if (k.fits(m.value) || k.isRate && form != notARate && form != blankRate) && !level.has(k.name) {
			renamed = append(renamed, member{sweepPrefix + k.name, "null"})
		}
	}
	return renamed
}

// ownKeys returns the members of a level with line keys that a sweep does not write.
func ownKeys(level object) object {
	return slices.DeleteFunc(slices.Clone(level), func(m member) bool {
		_, isSweeps := findSweepKey("", m.key)
		return isSweeps || strings.EqualFold(m.key, "level") || strings.EqualFold(m.key, "tiles") || strings.EqualFold(m.key, "solution")
	})
}
