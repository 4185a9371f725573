package levels

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/drafttest"
)

// A key that is new to this list would fail on released workers. See [options.NewDraft].
func TestEngineOneGetsOnlyTheParametersThatItKnows(t *testing.T) {
	const released = "batch compare range steps stray"
	if got := strings.Join(drafttest.UnversionedKeys[parameters](Kind{}), " "); got != released {
		t.Errorf("got  %s\nwant %s", got, released)
	}
}
