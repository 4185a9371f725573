package drafttest

import (
	"slices"
	"testing"

	"github.com/tirada/tirada/pkg/jobs"
)

type secondEngine struct{ jobs.Kind }

func (secondEngine) Engine() int { return 2 }

func TestAParameterThatWouldReachReleasedWorkersIsFound(t *testing.T) {
	type parameters struct {
		Right    int `json:"right,omitzero" engine:"2"`
		Untagged int `json:"untagged,omitzero"`
		Stored   int `json:"stored" engine:"2"`
		TooNew   int `json:"too_new,omitzero" engine:"3"`
	}
	if got, want := UnversionedKeys[parameters](secondEngine{}), []string{"stored", "too_new", "untagged"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
