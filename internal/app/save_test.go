package app_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
	"github.com/tirada/tirada/pkg/jobs"
)

// savedAndRead returns a request as its saved form gives it.
func savedAndRead(t *testing.T, request app.Request) app.Request {
	t.Helper()
	saved, err := tirada.SaveRequest(t.Context(), "saved", request)
	must(t, err)
	read, text := app.NewRequest(request.Kind), saved.Data
	if saved.Name != "saved.yaml" {
		archive, err := zip.NewReader(bytes.NewReader(saved.Data), int64(len(saved.Data)))
		must(t, err)
		for _, file := range archive.File {
			data, err := fs.ReadFile(archive, file.Name)
			must(t, err)
			read.Files[file.Name] = &fstest.MapFile{Data: data}
		}
		text = read.Files["saved.yaml"].Data
	}
	entries, err := orderyaml.Parse(string(text))
	must(t, err)
	for _, entry := range entries {
		read.Values[problem.Option(entry.Key)] = entry.Values
	}
	return read
}

func TestASavedOrderReadsWell(t *testing.T) {
	tirada := app.App{Kinds: tirada.Kinds, Notation: problem.Flags}
	t.Parallel()
	saved, err := tirada.SaveRequest(t.Context(), "", requestOf(t, "bingo", "title=Game #1", "colours=red, blue", "paper=a4", "series=010", "set=007", "seed=it's"))
	must(t, err)
	const want = `# An order for Tirada. To place it:
#
#   producer bingo --file bingo.yaml
series: 10
title: 'Game #1'
set: '007'
colours:
  - red
  - blue
seed: 'it''s'
`
	if saved.Name != "bingo.yaml" || string(saved.Data) != want {
		t.Errorf("got %s:\n%s", saved.Name, saved.Data)
	}
}

func TestASavedOrderHasTheFilesThatItUses(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		request app.Request
		files   int
	}{
		{requestOf(t, "levels"), 0},
		{requestOf(t, "levels", "pack=pack"), 5},
		{requestOf(t, "wordsearch", "list=Unit 3: Animals.txt", "list=clues.csv", "seed=kept"), 4},
		{requestOf(t, "bingo", "cards-from=no/ids"), 3},
	} {
		read := savedAndRead(t, tc.request)
		wantSameDraft(t, tc.request, read)
		if len(read.Files) != tc.files || len(read.Values) == 0 || len(read.Values["seed"]) != len(tc.request.Values["seed"]) {
			t.Errorf("%q became %q, with %d files", tc.request.Values, read.Values, len(read.Files))
		}
	}
	if read := savedAndRead(t, requestOf(t, "bingo", "cards-from=week-1")); read.Values["cards-from"][0] != "week-1" {
		t.Errorf("a reissue became %q", read.Values)
	}
}

func TestSavingRefusesWhatWouldNotRun(t *testing.T) {
	t.Parallel()
	oddPerm := requestOf(t, "bingo", "cards-from=a:b.csv")
	oddPerm.Files["a:b.csv"] = oddPerm.Files["hall-perm.csv"]
	for _, tc := range []struct {
		name    jobs.Name
		request app.Request
		want    string
	}{
		{"../up", requestOf(t, "bingo", "series=1"), "order: "},
		{"a", requestOf(t, "bingo", "series=many"), "series: "},
		{"a", requestOf(t, "bingo", "series=1", "logo=/etc/passwd"), "logo: "},
		{"a", requestOf(t, "bingo", "cards-from=week-1", "logo=../logo.png"), "logo: "},
		{"a", requestOf(t, "bingo", "series=1", "seed=a\tb"), "seed: an order file cannot hold"},
		{"a", requestOf(t, "raffle"), "kind: "},
		{"a", oddPerm, "a file's name"},
	} {
		if _, err := tirada.SaveRequest(t.Context(), tc.name, tc.request); !problem.IsBadInput(err) || !strings.HasPrefix(err.Error(), tc.want) {
			t.Errorf("%q gave %v, not %q", tc.request.Values, err, tc.want)
		}
	}
}
