package bingo

import (
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/drafttest"
)

func TestALogoIsJudgedAsItWillPrint(t *testing.T) {
	const white, coarse = "testdata/logo-white.png", "testdata/logo-coarse.png"
	for args, want := range map[string]string{
		"--logo ../../../examples/logo.png":              "",
		"--logo ../../../examples/logo.png --colour red": "",
		"--logo " + white:                                white + ": it prints nothing",
		"--logo " + white + " --proof":                   white + ": it prints nothing",
		"--logo " + coarse:                               coarse + ": it prints at 68 ppi",
		"--logo " + coarse + " --paper A3":               coarse + ": it prints at 48 ppi",
	} {
		got := must(drafttest.Draft(t, "friday", new(Options), strings.Fields("--series 1 "+args)...))(t).Warnings
		if want == "" && len(got) == 0 {
			continue
		}
		if want == "" || len(got) != 1 || got[0].Option != "logo" || !strings.HasPrefix(got[0].String(), want) {
			t.Errorf("%s: got the warnings %q, want %q", args, got, want)
		}
	}
}
