package options

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestRangesHaveOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"1-1500": "1-1500", "700": "700", "9 – 12; 5, 10": "5,9-12", "1-3,4-6": "1-6", "5,700": "5,700",
		"1-1,500": "comma inside a number", "1-2,000": "comma inside a number", "": "names none", "3,9-5": "backwards", "3,x": "neither",
	} {
		var s Ranges
		if err := s.UnmarshalText([]byte(text)); err == nil && s.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v and the error %v, want %s", text, s, err, want)
		}
	}
}

func TestRangesAgreeWithListsOfNumbers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() (numbers []int) {
		for n := range 16 {
			if random.IntN(3) > 0 {
				numbers = append(numbers, n)
			}
		}
		return numbers
	}
	for range 500 {
		a, b := draw(), draw()
		got := RangesOf(a).Without(RangesOf(b))
		want := slices.DeleteFunc(slices.Clone(a), func(n int) bool { return slices.Contains(b, n) })
		if !slices.Equal(got, RangesOf(want)) || !slices.Equal(got.Numbers(), want) {
			t.Fatalf("%v without %v is %v", a, b, got)
		}
		for n := -1; n <= 16; n++ {
			if got.Has(n) != slices.Contains(want, n) {
				t.Fatalf("%v is wrong about %d", got, n)
			}
		}
	}
}
