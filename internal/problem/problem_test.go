package problem_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/tirada/tirada/internal/problem"
)

func TestEachFaceWordsOptionsItsOwnWay(t *testing.T) {
	tooSmall := problem.Errorf("use {size} %d or more", 19)
	for _, test := range []struct {
		err          error
		plain, flags string
	}{
		{problem.Invalid("series", "%d is out of range", 0), "series: 0 is out of range", "--series: 0 is out of range"},
		{problem.Invalid("seed", "{seed} is empty"), "seed is empty", "--seed is empty"},
		{problem.In("logo", fs.ErrNotExist), "logo: file does not exist", "--logo: file does not exist"},
		{problem.About("list", errors.New("a.txt:1: empty")), "a.txt:1: empty", "a.txt:1: empty"},
		{problem.Errorf("give %s", problem.Option("code")), "give code", "give --code"},
		{fmt.Errorf("words.txt:7: %w", tooSmall), "words.txt:7: use size 19 or more", "words.txt:7: use --size 19 or more"},
		{problem.Errorf("%w; or {paper}", tooSmall), "use size 19 or more; or paper", "use --size 19 or more; or --paper"},
		{errors.Join(tooSmall, problem.BadInput(tooSmall)), "use size 19 or more\nuse size 19 or more", "use --size 19 or more\nuse --size 19 or more"},
		// A user's text is never taken for an option.
		{problem.Invalid("title", "%q is too long", "{size} --size"), `title: "{size} --size" is too long`, `--title: "{size} --size" is too long`},
	} {
		if got := test.err.Error(); got != test.plain {
			t.Errorf("got %q, want %q", got, test.plain)
		}
		if got := problem.Flags.Describe(test.err); got != test.flags {
			t.Errorf("got %q, want %q", got, test.flags)
		}
	}
}

func TestWrappingKeepsTheOptionAndTheCause(t *testing.T) {
	err := fmt.Errorf("order spring: %w", problem.Invalid("logo", "%w; check {file}", fs.ErrNotExist))
	if option := problem.OptionOf(err); option != "logo" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is about %q, or has lost its cause", err, option)
	}
	if option := problem.OptionOf(problem.Errorf("use {size} 19")); option != "" {
		t.Errorf("a cure made the error one about %q", option)
	}
}

func TestTheOutermostMarkHolds(t *testing.T) {
	bad := problem.BadInput(fs.ErrInvalid)
	if !problem.IsBadInput(fmt.Errorf("order: %w", bad)) || problem.IsBadInput(problem.Failure(bad)) || problem.IsBadInput(fs.ErrInvalid) {
		t.Error("an error has the wrong mark")
	}
	if problem.BadInput(nil) != nil || problem.In("logo", nil) != nil {
		t.Error("nil became an error")
	}
}

func TestWarningStartsWithItsPlaceOrElseItsOption(t *testing.T) {
	var warnings problem.Warnings
	warnings.Add("list", "words.txt:1", "use {header} no")
	warnings.Add("logo", "", "it is white")
	for i, want := range []string{"words.txt:1: use --header no", "--logo: it is white"} {
		if got := problem.Flags.Warning(warnings[i]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTextInFlagsIsRewordedOutsideQuotations(t *testing.T) {
	for text, want := range map[string]string{
		"--series: 0 is out of range; use --first-serial next (--unique lines)": "series: 0 is out of range; use first-serial next (unique lines)",
		`--title: "a \" --size" is too long for --paper`:                        `title: "a \" --size" is too long for paper`,
		`run "puzzle registry rebuild out hall --accept-loss"`:                  `run "puzzle registry rebuild out hall --accept-loss"`,
		"order a---b in out/--here has 5\" cards;\n--on 6":                      "order a---b in out/--here has 5\" cards;\non 6",
	} {
		if got := problem.Plain.Reword(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAMistypedOptionIsRecognised(t *testing.T) {
	known := []problem.Option{"on", "title", "series", "serial", "first-serial"}
	for typed, want := range map[string]problem.Option{"titel": "title", "--First_Serial": "first-serial", "seriel": "series", "xy": "", "subtitle": "", "": ""} {
		if got := problem.Nearest(typed, known); got != want {
			t.Errorf("%q is taken for %q, want %q", typed, got, want)
		}
	}
}
