package phrase

import "testing"

func TestCounted(t *testing.T) {
	for n, want := range map[int]string{0: "0 levels", 1: "1 level", 21: "21 levels"} {
		if got := Counted(n, "level"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCountedGrouped(t *testing.T) {
	for n, want := range map[int]string{1: "1 sheet", 10_000: "10,000 sheets"} {
		if got := CountedGrouped(n, "sheet"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
