package app_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

var tirada = app.App{Kinds: kinds.All()}

// uploads are the only files that an order may name.
func uploads(t *testing.T) fstest.MapFS {
	var logo bytes.Buffer
	must(t, png.Encode(&logo, image.NewGray(image.Rect(0, 0, 600, 300))))
	return fstest.MapFS{
		"logo.png":   {Data: logo.Bytes()},
		"pets.txt":   {Data: []byte("cat\ndog\nCat\n")},
		"long.txt":   {Data: []byte("cat\ncat\nhippopotamus\n")},
		"pack.jsonl": {Data: []byte(`{"level":7,"tiles":[[0,0,0,0],[2,0,0,1],[4,0,0,0],[6,0,0,1]]}`)},
	}
}

// draft takes settings such as "series=5", as a form would send them.
func draft(t *testing.T, kind jobs.KindName, settings ...string) (app.Draft, error) {
	set, err := tirada.NewOptions(kind)
	must(t, err)
	for _, setting := range settings {
		option, text, _ := strings.Cut(setting, "=")
		must(t, drafttest.AssignOne(set, problem.Option(option), text))
	}
	return app.NewDraft(t.Context(), set, app.CommonOptions{}, uploads(t))
}

func complete(t *testing.T, kind jobs.KindName, settings ...string) (app.Order, wire.Status) {
	ctx := t.Context()
	drafted, err := draft(t, kind, settings...)
	must(t, err)
	pipeline, err := tirada.Start(ctx, t.TempDir(), 2, time.Minute)
	must(t, err)
	defer pipeline.Close()
	status, err := pipeline.Place(ctx, drafted)
	must(t, err)
	status, err = pipeline.Follow(ctx, status, func(wire.Status) {})
	if must(t, err); status.State != orders.Complete {
		t.Fatalf("the order ended as %+v", status)
	}
	order, err := tirada.OpenOrder(ctx, status.Location)
	must(t, err)
	return order, status
}

func TestAnOrderIsPlacedFollowedClaimedAndAudited(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	order, status := complete(t, "bingo", "series=5", "batch=2", "logo=logo.png", "title=Friday")
	if status.Done != 5 {
		t.Errorf("the order ended as %+v", status)
	}

	verdict, err := order.Claim(ctx, nil, bingo.Claim{Card: "29", Called: "1"})
	must(t, err)
	called := strings.Trim(fmt.Sprint(verdict.Missing), "[]")
	if len(verdict.Missing) < 15 {
		called += " 1"
	}
	if verdict, err = order.Claim(ctx, nil, bingo.Claim{Card: "29", Called: called}); err != nil || !verdict.FullHouse || verdict.Series != 5 {
		t.Errorf("a card's own numbers give %+v and %v", verdict, err)
	}
	if reprint, err := order.Reprint(ctx, bingo.Selection{Sheets: "4-5,2"}); err != nil || !slices.Equal(reprint.Sheets, []int{2, 4, 5}) {
		t.Errorf("the reprint has the sheets %d, and the error %v", reprint.Sheets, err)
	}

	audit, err := tirada.Audit(ctx, orders.AllPages, order)
	if must(t, err); len(audit.Faults) > 0 || audit.Files != 8 || audit.Findings[0].(bingo.Findings)[0].Cards != 30 {
		t.Errorf("the audit gives %+v", audit)
	}
	must(t, os.Remove(filepath.Join(status.Location, "batch-000002.pdf")))
	if audit, err = tirada.Audit(ctx, orders.AllPages, order); err != nil || !strings.Contains(fmt.Sprint(audit.Faults), "batch-000002.pdf: the file is missing") {
		t.Errorf("without a PDF the audit gives %+v and %v", audit, err)
	}
}

func TestASweepComesBackAsAStruct(t *testing.T) {
	t.Parallel()
	order, status := complete(t, "levels", "pack=pack.jsonl")
	sweep, err := order.Sweep(t.Context())
	if must(t, err); !status.Rejected || len(sweep.Rows) != 1 || sweep.Rows[0].Level != 7 || sweep.Rows[0].Verdict != mahjong.Unsolvable {
		t.Errorf("got %+v and %+v", status, sweep)
	}
}

func TestWarningsAreDataAndComeWithErrorsToo(t *testing.T) {
	for list, place := range map[string]string{"pets.txt": "pets.txt:3", "long.txt": "long.txt:2"} {
		drafted, err := draft(t, "wordsearch", "list="+list, "size=5")
		if (err == nil) != (list == "pets.txt") || len(drafted.Warnings) != 1 || drafted.Warnings[0].Place != place {
			t.Errorf("%s gives the warnings %v and the error %v", list, drafted.Warnings, err)
		}
	}
}

func TestAWarningBelongsToTheOptionWhoseFileItIsAbout(t *testing.T) {
	request := app.NewRequest("wordsearch")
	request.Add("list", request.AddFile("words", []byte("cat\ndog\n")))
	request.Add("blocklist", request.AddFile("words.txt", []byte("zzz\nq\xf1q\n")))
	drafted, err := tirada.Draft(t.Context(), request)
	if must(t, err); len(drafted.Warnings) == 0 || slices.ContainsFunc(drafted.Warnings, func(w problem.Warning) bool { return w.Option != "blocklist" }) {
		t.Errorf("got %#v", drafted.Warnings)
	}
}

func TestErrorsNameTheirOptionAndNoFlag(t *testing.T) {
	onDisk, err := filepath.Abs("app_test.go")
	must(t, err)
	for settings, want := range map[string]problem.Option{
		"bingo series=0":                        "series",
		"bingo series=1 rules=us":               "rules",
		"bingo series=1 series-per-sheet=12":    "series-per-sheet",
		"bingo series=1 cut-and-stack=true":     "cut-and-stack",
		"bingo series=1 registry=../up":         "registry",
		"bingo series=1 logo=pets.txt":          "logo",
		"levels batch=0":                        "batch",
		"levels pack=pets.txt":                  "pack",
		"wordsearch list=long.txt size=5":       "list",
		"wordsearch list=pets.txt lang=klingon": "lang",
		// A request cannot reach the server's own files.
		"wordsearch list=app_test.go":                  "list",
		"wordsearch list=../app/app_test.go":           "list",
		"wordsearch list=pets.txt blocklist=" + onDisk: "blocklist",
	} {
		words := strings.Fields(settings)
		_, err := draft(t, jobs.KindName(words[0]), words[1:]...)
		if problem.OptionOf(err) != want || !problem.IsBadInput(err) || strings.Contains(err.Error(), " --") {
			t.Errorf("%s: got %v, want bad input about %s", settings, err, want)
		}
		if strings.Contains(settings, "app_test.go") && !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v, want no such file", settings, err)
		}
	}
}

func TestEveryOptionHasANameAndHelpThatSpellsNoFlag(t *testing.T) {
	for _, kind := range tirada.Kinds {
		for _, field := range options.Fields(kind.NewOptions()) {
			if field.Name == "" || field.Help == "" || strings.Contains(field.Help, "--") || strings.Contains(field.Help, "<max>") {
				t.Errorf("%s has the option %+v", kind.Name(), field)
			}
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
