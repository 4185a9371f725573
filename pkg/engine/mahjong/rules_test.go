package mahjong_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/boardtest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
)

func TestRulesAreStoredWithoutTheirDefaults(t *testing.T) {
	for want, rules := range map[string]mahjong.Rules{
		`{}`:                           {Tray: 4, Slots: 2, Match: 2, Rule: mahjong.TrayRule, Free: mahjong.BySides},
		`{"match":3,"free":"cover"}`:   {Tray: 7, Slots: 3, Match: 3, Free: mahjong.ByCover},
		`{"tray":4,"match":3}`:         {Tray: 4, Match: 3},
		`{"tray":7,"slots":3}`:         {Tray: 7, Slots: 3},
		`{"match":3,"rule":"classic"}`: {Match: 3, Rule: mahjong.ClassicRule},
	} {
		short := rules.WithoutDefaults()
		if got, err := json.Marshal(short); string(got) != want || err != nil || short.WithDefaults() != rules.WithDefaults() || rules.Validate() != nil {
			t.Errorf("%#v is stored as %s, want %s", rules, got, want)
		}
	}
}

func TestBadRulesNameTheirFieldAndCure(t *testing.T) {
	for _, test := range []struct {
		rules       mahjong.Rules
		field, cure string
	}{
		{mahjong.Rules{Match: 1}, "match", "use 2 or 3"},
		{mahjong.Rules{Rule: "Tray"}, "rule", "use tray or classic"},
		{mahjong.Rules{Free: "top"}, "free", "use sides or cover"},
		{mahjong.Rules{Match: 3, Tray: 2}, "tray", "use 3 to 12"},
		{mahjong.Rules{Tray: 13}, "tray", "use 2 to 12"},
		{mahjong.Rules{Slots: 5}, "slots", "use at most 4, or a larger tray"},
		{mahjong.Rules{Match: 3, Slots: 2}, "slots", "use 3 or more"},
		{mahjong.Rules{Rule: mahjong.ClassicRule, Tray: 4}, "tray", "or use the tray rule"},
		{mahjong.Rules{Rule: mahjong.ClassicRule, Slots: 3}, "slots", "or use the tray rule"},
	} {
		_, err := test.rules.NewGame(boardtest.Row("AAAAAA"))
		if fault, ok := errors.AsType[*mahjong.RuleError](err); !ok || fault.Field != test.field || !strings.Contains(fault.Reason, test.cure) {
			t.Errorf("%#v: got %v", test.rules, err)
		}
	}
}

func TestTriplesLeaveSymbolsOver(t *testing.T) {
	if err := tripleMatch.ValidateBoard(boardtest.Row("AAAABB")); err == nil || !strings.Contains(err.Error(), "on 4 of the tiles, and needs a multiple of 3") {
		t.Errorf("got %v", err)
	}
}

// A skeleton for triples may reach functions that deal pairs.
func TestOddSkeletonIsTrimmedForPairs(t *testing.T) {
	nine, err := skeletonOf(boardtest.Row("AAAAAAAAA"), tripleMatch)
	if err != nil {
		t.Fatal(err)
	}
	board, solution := nine.Deal(3, seed.Rand("deal"))
	for _, level := range []mahjong.Level{{Board: board, Solution: solution}, mahjong.NewGenerator(seed, nine).Level(1)} {
		if err := replay.Tray(level.Board, level.Solution, 2); err != nil || len(level.Board) != 8 {
			t.Errorf("got %d tiles and %v", len(level.Board), err)
		}
	}
}
