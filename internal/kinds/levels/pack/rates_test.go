package pack

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTargetsAreSettledForTheWholePack(t *testing.T) {
	for _, test := range []struct {
		targets string
		want    []float64
		warning string
	}{
		{`0.9 "35%" 35 "0,35" "0%"`, []float64{0.9, 0.35, 0.35, 0.35, 0.001}, `the sweep's is "tirada_target"`},
		{`1 0.5 0`, []float64{1, 0.5, 0}, ""},
		{`1 1`, []float64{1, 1}, ""},
		{`1 2 3 0`, []float64{0, 0, 0, 0}, `such as "2" it is not taken for a rate anywhere, so it is not followed in levels 1-3`},
		{`0.5 1.5 5000`, []float64{0, 0, 0}, "not followed in levels 1-3"},
		{`0.5 "40%" 140 1 30`, []float64{0.5, 0.4, 0, 0, 0.3}, "not followed in levels 3-4"},
	} {
		var levels []string
		for i, target := range strings.Fields(test.targets) {
			levels = append(levels, fmt.Sprintf(`{"id":%d,"target":%s,"tiles":[{"x":0,"y":0,"z":0,"symbol":0},{"x":2,"y":0,"z":0,"symbol":0}]}`, i+1, target))
		}
		text := `{"levels":` + arrayOf(levels) + `}`
		p := read(t, Halves, text)
		if (p.Warnings == nil) != (test.warning == "") || !strings.Contains(fmt.Sprint(p.Warnings), test.warning) {
			t.Errorf("%s gives the warnings %v", test.targets, p.Warnings)
		}
		lines, swept := sweep(t, p)
		written := objects(t, lines, p, Halves)
		if !holds(decoded(t, written), decoded(t, text)) {
			t.Errorf("%s is written as %s", text, written)
		}
		for i := range lines { // A part of the pack must not be read otherwise.
			objects(t, lines[i:i+1], p, Halves)
		}
		for _, form := range []string{p.Text, swept, written} {
			var got []float64
			for _, entry := range must(Parse("p", form, Reading{Keep: true}))(t).Entries {
				got = append(got, must(entry.Level())(t).Target)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("%s has the targets %v, want %v", form, got, test.want)
			}
		}
	}
}

func TestAToleranceMayBeInPoints(t *testing.T) {
	if level := must(read(t, Halves, `{"id":1,"target":"35%","tolerance":5,`+pair+`}`).Entries[0].Level())(t); level.Tolerance != 0.05 {
		t.Errorf("the tolerance is %g", level.Tolerance)
	}
}
