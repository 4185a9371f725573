package paging

import (
	"math"
	"testing"
)

func TestCut(t *testing.T) {
	for page, want := range map[int]string{-1: "ab", 1: "ab", 3: "e", 4: "", math.MaxInt: ""} {
		if got := string(Cut([]byte("abcde"), page, 2)); got != want {
			t.Errorf("page %d is %q, want %q", page, got, want)
		}
	}
	if none, some := Count(0, 2), Count(5, 2); none != 1 || some != 3 {
		t.Errorf("got %d and %d pages", none, some)
	}
}
