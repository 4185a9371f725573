package userfile

import "testing"

func TestWholeNumber(t *testing.T) {
	for text, want := range map[string]int{"2": 2, "2.0": 2, "2e0": 2, "+2.": 2, "-0": 0, "-.2E1": -2, "2147483647": 2147483647} {
		if got, whole := WholeNumber(text); !whole || got != want {
			t.Errorf("%q gives %d and %v", text, got, whole)
		}
	}
	for _, text := range []string{"", "2.5", " 2", `"2"`, "null", "NaN", "Inf", "0x1p2", "1_0", "1e999", "2147483648"} {
		if got, whole := WholeNumber(text); whole {
			t.Errorf("%q gives %d", text, got)
		}
	}
	if got, whole := ScaledNumber("1.5", 2); !whole || got != 3 {
		t.Errorf("1.5 times 2 gives %d and %v", got, whole)
	}
}
