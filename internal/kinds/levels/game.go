package levels

import (
	"cmp"
	"errors"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// Game holds the options that give the rules. One that is nil has the value that a
// pack records, or else its default.
type Game struct {
	Match *int              `name:"match" main:"" label:"Tiles in a set" offer:"2=Pairs|3=Triples" placeholder:"2|3" hint:"Pairs, unless a pack says otherwise." help:"Tiles in a set: 2 for pairs, which is the default, or 3 for triples."`
	Tray  *int              `name:"tray" main:"" label:"Slots in the tray" placeholder:"N" hint:"Usually 4, or 7 for triples." help:"The player's slots. The default is 4, or 7 with {match} 3."`
	Slots *int              `name:"slots" label:"Slots that must suffice" placeholder:"N" help:"Slots within which each level must be cleared, counting the arriving tile. The default is {match}."`
	Rule  *mahjong.Rule     `name:"rule" offer:"tray=Tray|classic=Classic" enum:"tray,classic" placeholder:"tray|classic" help:"With tray, the default, picked tiles wait for their set. With classic, a whole set must be free at once."`
	Free  *mahjong.Blocking `name:"free" label:"A free tile has" offer:"sides=An open top and side|cover=An open top" enum:"sides,cover" placeholder:"sides|cover" help:"With sides, the default, a free tile needs an open side. With cover, only a tile above blocks."`
}

// Rules returns the rules that a pack records, if any, as the options amend them.
// It warns if they do.
func (g Game) Rules(recorded []mahjong.Rules, warnings *problem.Warnings) (mahjong.Rules, error) {
	for i, count := range []*int{g.Match, g.Tray, g.Slots} {
		// To the engine, 0 would mean the default.
		if count != nil && *count == 0 {
			return mahjong.Rules{}, problem.Invalid([]problem.Option{"match", "tray", "slots"}[i], "0 is too few; use 2 or more")
		}
	}
	if len(recorded) == 0 {
		rules := g.amend(mahjong.Rules{})
		return rules.WithoutDefaults(), asFieldError(rules.Validate())
	}
	rules := g.amend(recorded[0])
	if err := rules.Validate(); err != nil {
		return rules, asFieldError(err)
	}
	rules = rules.WithoutDefaults()
	if i := slices.IndexFunc(recorded, func(r mahjong.Rules) bool { return g.amend(r).WithoutDefaults() != rules }); i >= 0 {
		return rules, problem.Invalid("pack", "some levels are for %v, and others for %v; sweep them apart, or choose for all with {match}, {tray}, {slots}, {rule} and {free}", recorded[0], recorded[i])
	}
	if i := slices.IndexFunc(recorded, func(r mahjong.Rules) bool { return r.WithoutDefaults() != rules }); i >= 0 {
		warnings.Add("pack", "", "it was made for %v; as the options ask, it is played with %v", recorded[i], rules)
	}
	return rules, nil
}

// warnOfOtherMatch tells if a pack seems to be for pairs and is played as triples, or
// the reverse.
func warnOfOtherMatch(p pack.Pack, rules mahjong.Rules, warnings *problem.Warnings) {
	if other, evidence := p.OtherMatch(rules.WithDefaults().Match); other != 0 {
		warnings.Add("pack", "", "%s; if the game matches %d tiles, use {match} %[2]d", evidence, other)
	}
}

func (g Game) amend(rules mahjong.Rules) mahjong.Rules {
	rules = rules.WithoutDefaults()
	if rules.Rule = *cmp.Or(g.Rule, &rules.Rule); rules.Rule == mahjong.ClassicRule {
		rules.Tray, rules.Slots = 0, 0
	}
	rules.Match, rules.Free = *cmp.Or(g.Match, &rules.Match), *cmp.Or(g.Free, &rules.Free)
	rules.Tray, rules.Slots = *cmp.Or(g.Tray, &rules.Tray), *cmp.Or(g.Slots, &rules.Slots)
	return rules
}

// asFieldError gives an error about one of the engine's settings to the option of that name.
func asFieldError(err error) error {
	if fault, ok := errors.AsType[*mahjong.RuleError](err); ok {
		return problem.Invalid(problem.Option(fault.Field), "%s", fault.Reason)
	}
	return err
}
