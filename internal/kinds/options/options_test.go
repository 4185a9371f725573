package options_test

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/jobs"
)

type look struct {
	Colours []string `name:"colours"`
	Files   []string `name:"files" sep:"none"`
	Barcode bool     `name:"barcode"`
}

type sample struct {
	Series int            `name:"series" default:"010" help:"Up to <max>."`
	Rules  string         `name:"rules" default:"uk" enum:"spanish,uk"`
	Levels *options.Range `name:"range"`
	Look   look           `embed:""`
}

var seriesLimit = options.Limit{Option: "series", Min: 1, Max: 20_000, Unit: "series"}

func (*sample) Kind() jobs.Kind         { return bingo.Kind{} }
func (*sample) Limits() []options.Limit { return []options.Limit{seriesLimit} }
func (s *sample) Draft(context.Context, fs.FS) (jobs.Draft, problem.Warnings, error) {
	draft, err := options.NewDraft(s)
	return draft, nil, err
}

func TestOptionsAreSetByNameFromText(t *testing.T) {
	got := options.WithDefaults(new(sample))
	for _, setting := range []string{"range=3 – 5", "colours=red,blue", "colours=green", "files=a,b", "barcode=Yes"} {
		name, text, _ := strings.Cut(setting, "=")
		if err := drafttest.AssignOne(got, problem.Option(name), text); err != nil {
			t.Fatal(err)
		}
	}
	want := &sample{10, "uk", &options.Range{First: 3, Last: 5}, look{[]string{"red", "blue", "green"}, []string{"a,b"}, true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAWrongValueNamesItsOption(t *testing.T) {
	for _, test := range []struct {
		option     problem.Option
		text, want string
	}{
		{"series", "10,000", "is not a whole number"},
		{"series", "99999999999999999999", "far too large"},
		{"rules", "french", "use spanish or uk"},
		{"barcode", "maybe", "neither true nor false"},
		{"range", "5-3", "runs backwards; write it as 3-5"},
		{"range", "2-", "neither a number nor a range"},
		{"range", "0--1", "neither a number nor a range"},
	} {
		err := drafttest.AssignOne(new(sample), test.option, test.text)
		if problem.OptionOf(err) != test.option || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %q gives %v, want %q", test.option, test.text, err, test.want)
		}
	}
	if err := drafttest.AssignOne(new(sample), "titel", ""); err == nil {
		t.Error("an unknown option was taken")
	}
}

func TestALimitGivesTheHelpAndTheCheck(t *testing.T) {
	if help := options.Fields(new(sample))[0].Help; help != "Up to 20,000." {
		t.Errorf("the help is %q", help)
	}
	for n, allowed := range map[int]bool{0: false, 1: true, 20_000: true, 20_001: false} {
		if err := seriesLimit.Check(n); (err == nil) != allowed || !allowed && problem.OptionOf(err) != "series" {
			t.Errorf("%d gives %v", n, err)
		}
	}
}

func TestADraftAsksForTheLowestEngineThatKnowsItsParameters(t *testing.T) {
	type list struct {
		Shape string `json:"shape,omitzero" engine:"3"`
	}
	type parameters struct {
		Series int    `json:"series"`
		Balls  int    `json:"balls,omitzero" engine:"2"`
		Lists  []list `json:"lists,omitzero"`
		Book   *list  `json:"book,omitzero"`
	}
	for _, test := range []struct {
		parameters parameters
		engine     int
		stored     string
	}{
		{parameters{Series: 5}, 1, `{"series":5}`},
		{parameters{Balls: 75, Book: &list{}}, 2, `{"series":0,"balls":75,"book":{}}`},
		{parameters{Lists: []list{{}, {"star"}}}, 3, `{"series":0,"lists":[{},{"shape":"star"}]}`},
		{parameters{Balls: 75, Book: &list{"star"}}, 3, `{"series":0,"balls":75,"book":{"shape":"star"}}`},
	} {
		if draft, err := options.NewDraft(test.parameters); err != nil || draft.Engine != test.engine || string(draft.Parameters) != test.stored {
			t.Errorf("got engine %d, %s and %v; want engine %d and %s", draft.Engine, draft.Parameters, err, test.engine, test.stored)
		}
	}
}

func FuzzRangesReadBackAsTheyAreWritten(f *testing.F) {
	for _, text := range []string{"7,120-140", "4 17;9", "3 – 5", "1-2-3", "", "-1", "99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ranges, _ := options.ParseRanges(text)
		for _, r := range ranges {
			if again, _ := options.ParseRanges(r.String()); r.First < 0 || r.Last < r.First || !slices.Equal(again, []options.Range{r}) {
				t.Errorf("%q gives %v, which reads back as %v", text, r, again)
			}
		}
	})
}
