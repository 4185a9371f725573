package bingo

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/drafttest"
)

// A key that is new to this list would fail on released workers. See [options.NewDraft].
func TestEngineOneGetsOnlyTheParametersThatItKnows(t *testing.T) {
	const released = "barcode batch bleed colours crop_marks cut_and_stack cut_size first_serial footer gutter lang logo_in_colour method output_condition paper per_catch pool price proof rules series series_per_sheet title unique"
	if got := strings.Join(drafttest.UnversionedKeys[parameters](Kind{}), " "); got != released {
		t.Errorf("got  %s\nwant %s", got, released)
	}
}
