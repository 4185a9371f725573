package collector

import (
	"errors"
	"testing"
)

func TestTheLatestBlockerShowsUntilItsSourceClearsIt(t *testing.T) {
	var b blockers[string]
	first, second, third := errors.New("first"), errors.New("second"), errors.New("third")
	for i, step := range []struct {
		source    string
		set, want error
	}{{"a", nil, nil}, {"a", first, first}, {"b", second, second}, {"a", third, third}, {"a", nil, second}, {"b", nil, nil}} {
		b.set(step.source, step.set)
		if got := b.latest(); !errors.Is(got, step.want) {
			t.Errorf("step %d: got %v, want %v", i, got, step.want)
		}
	}
}
