package wordsearch

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/drafttest"
)

// A key that is new to this list would fail on released workers. See [options.NewDraft].
func TestEngineOneGetsOnlyTheParametersThatItKnows(t *testing.T) {
	const released = "batch book book.answers_per_page book.bleed book.crop_marks book.gutter book.large_print book.output_condition book.paper book.title count directions language lists lists.columns lists.rows lists.title lists.words"
	if got := strings.Join(drafttest.UnversionedKeys[parameters](Kind{}), " "); got != released {
		t.Errorf("got  %s\nwant %s", got, released)
	}
}
