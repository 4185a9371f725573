package mahjong

import (
	"cmp"
	"fmt"
)

// A Rule says how matching tiles leave the board.
type Rule string

const (
	// TrayRule moves each picked tile to a tray. A set leaves when its last tile
	// arrives, and a tray that is then full loses the game.
	TrayRule Rule = "tray"
	// ClassicRule has no tray: all the tiles of a set must be free at once.
	ClassicRule Rule = "classic"
)

// Blocking says what keeps a tile from being free.
type Blocking string

const (
	// BySides blocks a tile that is covered, or has neighbours on both sides.
	BySides Blocking = "sides"
	// ByCover blocks only a tile that is covered.
	ByCover Blocking = "cover"
)

// maxTray is the most slots that a tray may have.
const maxTray = 12

// tripleTraySlots is the tray that triple-match games usually have.
const tripleTraySlots = 7

// Rules describe a game. A field that is zero has its default, so the zero value
// is pairs in a tray of four, with two slots guaranteed and blocking by sides.
type Rules struct {
	// Tray is the player's slots, up to 12: by default 4 for pairs and 7 for triples.
	Tray int `json:"tray,omitzero"`
	// Slots is the guarantee: a level must have a solution that uses no more,
	// counting the arriving tile. The default is Match.
	Slots int `json:"slots,omitzero"`
	// Match is the number of tiles in a set, 2 or 3.
	Match int      `json:"match,omitzero"`
	Rule  Rule     `json:"rule,omitzero"`
	Free  Blocking `json:"free,omitzero"`
}

// WithDefaults returns the same rules with every field set. Under the classic
// rule, Tray and Slots are the size of the one set that is being picked.
func (r Rules) WithDefaults() Rules {
	r.Match, r.Rule, r.Free = cmp.Or(r.Match, 2), cmp.Or(r.Rule, TrayRule), cmp.Or(r.Free, BySides)
	r.Tray, r.Slots = cmp.Or(r.Tray, r.defaultTray()), cmp.Or(r.Slots, r.Match)
	return r
}

// WithoutDefaults returns the same rules with every field zero that can be.
func (r Rules) WithoutDefaults() Rules {
	r = r.WithDefaults()
	return Rules{
		Tray: unless(r.Tray, r.defaultTray()), Slots: unless(r.Slots, r.Match), Match: unless(r.Match, 2),
		Rule: unless(r.Rule, TrayRule), Free: unless(r.Free, BySides),
	}
}

func unless[T comparable](value, byDefault T) (kept T) {
	if value != byDefault {
		kept = value
	}
	return kept
}

func (r Rules) defaultTray() int {
	switch {
	case r.classic():
		return r.Match
	case r.Match == 3:
		return tripleTraySlots
	default:
		return TraySlots
	}
}

func (r Rules) classic() bool { return r.Rule == ClassicRule }

// A RuleError says which setting cannot be used, and what to do about it.
type RuleError struct {
	// Field is the setting's name in lower case, such as "slots".
	Field  string
	Reason string
}

// Error returns the field and the reason.
func (e *RuleError) Error() string { return e.Field + ": " + e.Reason }

func ruleErrorf(field, format string, args ...any) error {
	return &RuleError{Field: field, Reason: fmt.Sprintf(format, args...)}
}

// Validate returns a [*RuleError] unless the rules describe a game.
func (r Rules) Validate() error {
	switch r = r.WithDefaults(); {
	case r.Match != 2 && r.Match != 3:
		return ruleErrorf("match", "tiles cannot match in sets of %d; use 2 or 3", r.Match)
	case r.Rule != TrayRule && r.Rule != ClassicRule:
		return ruleErrorf("rule", "%.40q is not a rule; use tray or classic", r.Rule)
	case r.Free != BySides && r.Free != ByCover:
		return ruleErrorf("free", "%.40q is not a way of blocking; use sides or cover", r.Free)
	case r.classic() && r.Tray != r.Match:
		return ruleErrorf("tray", "the classic rule has no tray; leave the tray's size out, or use the tray rule")
	case r.classic() && r.Slots != r.Match:
		return ruleErrorf("slots", "the classic rule has no tray; leave the slots out, or use the tray rule")
	case r.Tray < r.Match || r.Tray > maxTray:
		return ruleErrorf("tray", "%d is out of range for %s; use %d to %d slots", r.Tray, r.sets(), r.Match, maxTray)
	case r.Slots < r.Match:
		return ruleErrorf("slots", "%s take %d slots, so %d clears nothing; use %d or more", r.sets(), r.Match, r.Slots, r.Match)
	case r.Slots > r.Tray:
		return ruleErrorf("slots", "a guarantee of %d slots is larger than the tray of %d; use at most %d, or a larger tray", r.Slots, r.Tray, r.Tray)
	}
	return nil
}

// String describes the rules, as in "pairs, a tray of 4 with 2 guaranteed,
// blocked by sides and cover".
func (r Rules) String() string {
	r = r.WithDefaults()
	rule, free := fmt.Sprintf("a tray of %d with %d guaranteed", r.Tray, r.Slots), "sides and cover"
	if r.classic() {
		rule = "the classic rule"
	}
	if r.Free == ByCover {
		free = "cover alone"
	}
	return fmt.Sprintf("%s, %s, blocked by %s", r.sets(), rule, free)
}

func (r Rules) sets() string {
	if r.Match == 3 {
		return "triples"
	}
	return "pairs"
}
