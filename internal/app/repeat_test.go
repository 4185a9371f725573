package app_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A shop is an installation with its folder.
type shop struct {
	*app.Installation
	t   *testing.T
	out string
}

func openShop(t *testing.T, a app.App) shop {
	out := t.TempDir()
	pipeline, err := a.Start(t.Context(), out, 1, time.Minute)
	must(t, err)
	t.Cleanup(pipeline.Close)
	s, err := a.OpenStore(out)
	must(t, err)
	return shop{a.NewInstallation(t.Context(), pipeline, s), t, out}
}

// requestOf takes settings such as "series=2".
func requestOf(t *testing.T, kind jobs.KindName, settings ...string) app.Request {
	request := app.NewRequest(kind)
	request.Files = sampleFiles(t)
	for _, setting := range settings {
		option, text, _ := strings.Cut(setting, "=")
		request.Add(problem.Option(option), text)
	}
	return request
}

// kindDraft asks the kind itself, so that nothing of app's own comparison is trusted.
func kindDraft(t *testing.T, request app.Request) (jobs.Draft, error) {
	set, err := tirada.NewOptions(request.Kind)
	must(t, err)
	for option, texts := range request.Values {
		for _, text := range texts {
			if option != "seed" {
				must(t, drafttest.AssignOne(set, option, text))
			}
		}
	}
	draft, _, err := set.Draft(t.Context(), request.Files)
	return draft, err
}

func wantSameDraft(t *testing.T, original app.Request, repeats ...app.Request) {
	t.Helper()
	want, err := kindDraft(t, original)
	must(t, err)
	for _, again := range repeats {
		if got, err := kindDraft(t, again); err != nil || !cmp.Equal(want, got) {
			t.Errorf("%q\nbecame %q: %v\n%.1500s", original.Values, again.Values, err, cmp.Diff(want, got))
		}
	}
}

// store writes what the collector would of an order, and makes nothing.
func (s shop) store(name jobs.Name, request app.Request) error {
	draft, err := s.Draft(s.t.Context(), request)
	if err != nil {
		return err
	}
	own, err := kindDraft(s.t, request)
	must(s.t, err)
	order := draft.Order()
	order.Name = name
	record, err := json.MarshalIndent(order, "", "  ")
	must(s.t, err)
	files := map[string][]byte{filepath.Join(string(name), jobs.OrderFile): record}
	for _, data := range own.Inputs {
		files[string(orders.InputKey(jobs.DigestOf(data)))] = data
	}
	for path, data := range files {
		must(s.t, os.MkdirAll(filepath.Dir(filepath.Join(s.out, path)), 0o700))
		must(s.t, os.WriteFile(filepath.Join(s.out, path), data, 0o600))
	}
	return nil
}

func (s shop) complete(name jobs.Name, request app.Request) {
	s.t.Helper()
	request.Values = maps.Clone(request.Values)
	request.Add("order", string(name))
	placed, err := s.Place(s.t.Context(), request)
	for status := placed.Status; status.State != orders.Complete; status, err = s.Status(s.t.Context(), name) {
		if must(s.t, err); status.State != orders.Running {
			s.t.Fatalf("the order ended as %+v", status)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (s shop) repeat(name jobs.Name) app.Request {
	s.t.Helper()
	request, err := s.Repeat(s.t.Context(), name)
	must(s.t, err)
	return request
}

func TestEveryExampleRepeatsAndSaves(t *testing.T) {
	t.Parallel()
	s := openShop(t, tirada)
	for _, example := range app.Examples() {
		request, err := app.ExampleRequest(example.Name)
		must(t, err)
		must(t, s.store(jobs.Name(example.Name), request))
		wantSameDraft(t, request, s.repeat(jobs.Name(example.Name)), savedAndRead(t, request))
	}
}

func TestARepeatIsInACustomersWords(t *testing.T) {
	t.Parallel()
	s := openShop(t, tirada)
	for i, tc := range []struct{ kind, given, want, file, content string }{
		{kind: "bingo", given: "cards=12 paper=210x297mm batch=1000 rules=spanish colour=black seed=secret", want: "series:[2]"},
		{kind: "bingo", given: "series=1 paper=a3 bleed=0.3cm colour=azul logo=logo.png", want: "bleed:[3mm] colour:[blue] logo:[logo.png] paper:[A3] series:[1]"},
		{kind: "bingo", given: "cards-from=hall-perm.csv", want: "cards-from:[hall-perm.csv] rules:[uk]", file: "hall-perm.csv", content: "card,r1c1,"},
		{kind: "bingo", given: "cards-from=75.csv", want: "balls:[75] cards-from:[75.csv]"},
		{"wordsearch", "list=chess-champions.txt directions=S,E", "directions:[easy] list:[Chess champions.txt]", "Chess champions.txt", "Steinitz\nLasker\n"},
		{"wordsearch", "list=clues.csv size=20", "list:[Clues.csv] size:[20]", "Clues.csv", "Word,Clue,Theme\notter,It swims,Clues\n"},
		{"levels", "plan=sawtooth.csv", "plan:[plan.csv]", "plan.csv", "level,target,tag\n1 to 50,90% to 60%,\n"},
		{kind: "levels", given: "pack=triples.jsonl match=3", want: "pack:[pack.json]"},
		{kind: "levels"},
	} {
		name := jobs.Name(fmt.Sprint("order-", i))
		must(t, s.store(name, requestOf(t, jobs.KindName(tc.kind), strings.Fields(tc.given)...)))
		got := s.repeat(name)
		content, _ := fs.ReadFile(got.Files, tc.file)
		if fmt.Sprint(got.Values) != "map["+tc.want+"]" || !strings.HasPrefix(string(content), tc.content) || got.Warnings != nil {
			t.Errorf("%s gave %v, %.80q and warnings %v", tc.given, got.Values, content, got.Warnings)
		}
	}
}

// These get numbers or inputs from the collector.
func TestOrdersThatBuildOnOthersRepeat(t *testing.T) {
	t.Parallel()
	s := openShop(t, tirada)
	for _, tc := range []struct{ name, kind, given, want string }{
		{"week-1", "bingo", "series=2 registry=club first-serial=next", "first-serial:[next] registry:[club] series:[2]"},
		{"week-2", "bingo", "series=2 registry=club first-serial=next", "first-serial:[next] registry:[club] series:[2]"},
		{"reissue", "bingo", "cards-from=week-2 colour=red", "cards-from:[week-2] colour:[red] first-serial:[3] registry:[club]"},
		{"perm", "bingo", "cards-from=hall-perm.csv data-only=yes", "cards-from:[hall-perm.csv] data-only:[true] rules:[uk]"},
		{"perm-again", "bingo", "cards-from=perm first-serial=7", "cards-from:[perm] first-serial:[7]"},
		{"monday", "levels", "range=1", "range:[1]"},
		{"tuesday", "levels", "range=1 compare=monday fail-on=changed", "compare:[monday] fail-on:[changed] range:[1]"},
	} {
		s.complete(jobs.Name(tc.name), requestOf(t, jobs.KindName(tc.kind), strings.Fields(tc.given)...))
		if got := s.repeat(jobs.Name(tc.name)); fmt.Sprint(got.Values) != "map["+tc.want+"]" {
			t.Errorf("%s gave %v", tc.given, got.Values)
		}
	}
	s.complete("week-3", s.repeat("week-2"))
	if got := s.repeat("week-3"); fmt.Sprint(got.Values["first-serial"]) != "[next]" {
		t.Errorf("a repeat's repeat is %v", got.Values)
	}
	s.complete("reissue-again", s.repeat("reissue"))
	first, err := os.ReadFile(filepath.Join(s.out, "week-2", "batch-000001.csv"))
	must(t, err)
	if again, err := os.ReadFile(filepath.Join(s.out, "reissue-again", "batch-000001.csv")); err != nil || string(again) != string(first) {
		t.Errorf("the repeat of a reissue has other cards: %v", err)
	}
}

func TestWhatCannotBeRecalledIsSaid(t *testing.T) {
	t.Parallel()
	s := openShop(t, tirada)
	for i, tc := range []struct{ kind, given, fault, warning string }{
		{"bingo", "cards-from=hall-perm.csv proof=yes", "a proof does not keep the cards of hall-perm.csv", ""},
		{"bingo", "cards-from=skipping.csv data-only=yes", "the ids of skipping.csv were not kept", ""},
		{"bingo", "series=1 proof=yes registry=club", "", "does not record its registry"},
		{"bingo", "series=1 proof=yes registry=club first-serial=next", "", "does not record its registry"},
		{"levels", "range=1 seed=own", "", "a seed of its own"},
	} {
		name := jobs.Name(fmt.Sprint("order-", i))
		must(t, s.store(name, requestOf(t, jobs.KindName(tc.kind), strings.Fields(tc.given)...)))
		got, err := s.Repeat(t.Context(), name)
		if problem.IsBadInput(err) != (tc.fault != "") || !strings.Contains(fmt.Sprint(err), tc.fault) || !strings.Contains(fmt.Sprint(got.Warnings), tc.warning) {
			t.Errorf("%s gave %v, and warnings %v", tc.given, err, got.Warnings)
		}
	}

	must(t, s.store("lost", requestOf(t, "wordsearch", "list=clues.csv")))
	must(t, os.RemoveAll(filepath.Join(s.out, "_inputs")))
	if _, err := s.Repeat(t.Context(), "lost"); !problem.IsBadInput(err) || !strings.Contains(err.Error(), "lost cannot be repeated") {
		t.Errorf("with its inputs gone, got %v", err)
	}
	if _, err := s.Repeat(t.Context(), "absent"); !problem.IsNotFound(err) {
		t.Errorf("an absent order gave %v", err)
	}
}

// forgetful are bingo options whose recall loses a parameter, an input and the registry.
type forgetful struct {
	bingo.Options `embed:""`
}

func (f *forgetful) Recall(ctx context.Context, order jobs.Order, inputs jobs.Inputs) (options.Recalled, error) {
	recalled, err := f.Options.Recall(ctx, order, inputs)
	f.Look.Title, f.Look.Logo, f.Registry = "", "", ""
	return recalled, err
}

func TestAFaultyRecallIsRefused(t *testing.T) {
	t.Parallel()
	s := openShop(t, app.App{Kinds: kinds.List{kinds.Define[forgetful](bingo.Audit)}})
	for option, value := range map[string]string{"title": "Friday", "logo": "logo.png", "registry": "club"} {
		must(t, s.store(jobs.Name(option), requestOf(t, "bingo", "series=1", option+"="+value)))
		if _, err := s.Repeat(t.Context(), jobs.Name(option)); !strings.Contains(fmt.Sprint(err), `its "`+option+`" would come out otherwise`) {
			t.Errorf("without its %s, the repeat gave %v", option, err)
		}
	}
}
