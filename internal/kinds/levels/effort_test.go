package levels

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

// It is not parallel, since any new plan takes the newest cache's place.
func TestEffortsAreSharedOnlyWithinAnOrderAndItsRules(t *testing.T) {
	first := effortCacheFor("monday", mahjong.Rules{})
	if effortCacheFor("monday", mahjong.Rules{}) != first {
		t.Error("a second plan of the order would play its games again")
	}
	otherRules := effortCacheFor("monday", mahjong.Rules{Tray: 5})
	if otherRules == first || effortCacheFor("tuesday", mahjong.Rules{Tray: 5}) == otherRules {
		t.Error("another game or order has the same cache")
	}
}
