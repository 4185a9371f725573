package console

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/pkg/jobs"
)

// wantSameOrder compares two stored orders in all but their names, dates and seeds.
func wantSameOrder(t *testing.T, folders ...string) {
	t.Helper()
	stored := make([]jobs.Order, len(folders))
	for i, folder := range folders {
		data, err := os.ReadFile(filepath.Join(folder, jobs.OrderFile))
		must(t, err)
		must(t, json.Unmarshal(data, &stored[i]))
		stored[i].Name, stored[i].Date, stored[i].Seed = stored[0].Name, stored[0].Date, stored[0].Seed
		if diff := cmp.Diff(stored[0], stored[i]); diff != "" {
			t.Errorf("%s differs from %s:\n%s", folder, folders[0], diff)
		}
	}
}

// runSaved gives a saved order to the producer, and returns the order's folder.
func runSaved(t *testing.T, kind, name string, saved []byte) string {
	t.Helper()
	file, out := consoletest.Unpack(t, name, saved), t.TempDir()
	run(t, "producer", kind, "--file", file, "--order", "saved", "--out", out)
	return filepath.Join(out, "saved")
}

func TestAnExampleIsPlacedRepeatedAndSaved(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	tab.Open(c.URL)
	tab.Click(`a[href="/new/wordsearch?example=large-print"]`)
	awaitPreviewOf(tab, "Out of Doors")
	tab.AwaitText("form#order-form", "nature.csv")
	tab.Inspect("form-example")
	const title = `Walk #1: "it's 007"`
	tab.Type("#option-title", title)
	tab.Type("#option-order", "spring")
	tab.Click("#place")
	tab.AwaitText("h1", "Complete")

	tab.Click("#repeat")
	awaitPreviewOf(tab, "Walk #1")
	tab.AwaitText("form#order-form", "Garden Birds.txt")
	if got := tab.Value("#option-title"); got != title || tab.Value("#option-seed") != "" {
		t.Errorf("the repeat has the title %q and the seed %q", got, tab.Value("#option-seed"))
	}
	tab.Inspect("form-repeat")
	tab.Type("#option-order", "summer")
	saved, err := os.ReadFile(tab.Download("#save"))
	must(t, err)
	tab.Click("#place")
	tab.AwaitText("h1", "Complete")
	wantSameOrder(t, filepath.Join(c.Out, "spring"), filepath.Join(c.Out, "summer"), runSaved(t, "wordsearch", "summer", saved))
}

// The form's controls must carry every value of an example, whether they are shown or folded away.
func TestTheFormSavesEachExampleAsItIs(t *testing.T) {
	t.Parallel()
	examples := app.Examples()
	if !testutil.Long() {
		examples = slices.DeleteFunc(examples, func(e app.Example) bool { return e.Name != "british-club" })
	}
	c, tab := consoletest.Start(t, consoletest.Options{}), browser.Start(t)
	for _, e := range examples {
		request, err := app.ExampleRequest(e.Name)
		must(t, err)
		tab.Open(c.URL + "/new/" + string(e.Kind) + "?example=" + e.Name)
		tab.Await(previewSource)
		name := tab.Value("#option-order")
		got, err := os.ReadFile(tab.Download("#save"))
		must(t, err)
		want, err := cli.S3Flags{}.App().SaveRequest(t.Context(), jobs.Name(name), request)
		must(t, err)
		files := [2][]byte{}
		for i, saved := range [][]byte{want.Data, got} {
			files[i], err = os.ReadFile(consoletest.Unpack(t, name, saved))
			must(t, err)
		}
		// A form always names its game.
		if diff := cmp.Diff(string(files[0]), strings.Replace(string(files[1]), "balls: 90\n", "", 1)); diff != "" {
			t.Errorf("%s (-example +form):\n%s", e.Name, diff)
		}
	}
}

func TestRepeatingThroughTheAPI(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	if listed := consoletest.Decode[struct{ Examples []app.Example }](t, c.Call("GET /examples", ""), http.StatusOK); !cmp.Equal(listed.Examples, app.Examples()) {
		t.Errorf("the examples are %v", listed.Examples)
	}
	for name, args := range map[string][]string{
		"plain": {"bingo", "--series", "1", "--title", `Game #1: 'a' "b" \c`, "--set", "007", "--price", "1.50", "--colours", "#3366cc,red"},
		"perm":  {"bingo", "--cards-from", example(t, "hall-perm.csv"), "--logo", example(t, "logo.png")},
		"sweep": {"levels", "--plan", example(t, "sawtooth.csv"), "--range", "1-2,4", "--redeal", "1,4"},
	} {
		// As from the command line, which leaves nothing but order.json and its inputs.
		run(t, "producer", append(args, "--order", name, "--out", c.Out)...)
		file := c.Call("GET /orders/"+name+"/order-file", "")
		if wantsArchive := name != "plain"; file.Status != http.StatusOK || strings.Contains(file.Header.Get("Content-Disposition"), name+".zip") != wantsArchive {
			t.Fatalf("the order file of %s came with %d and %v", name, file.Status, file.Header)
		}
		for range 2 {
			consoletest.Decode[wire.Status](t, c.Call("POST /orders/"+name+"/repeat", `{"order":"`+name+`-2"}`), http.StatusAccepted)
		}
		c.AwaitState(jobs.Name(name+"-2"), orders.Complete)
		wantSameOrder(t, filepath.Join(c.Out, name), filepath.Join(c.Out, name+"-2"), runSaved(t, args[0], name, file.Body))
	}
	first, err := os.ReadFile(filepath.Join(c.Out, "plain", "batch-000001.csv"))
	must(t, err)
	if again, err := os.ReadFile(filepath.Join(c.Out, "plain-2", "batch-000001.csv")); err != nil || bytes.Equal(first, again) {
		t.Errorf("the repeat has the same cards: %v", err)
	}

	for _, refused := range []struct {
		route, body string
		status      int
	}{
		{"GET /orders/absent/order-file", "", http.StatusNotFound},
		{"POST /orders/absent/repeat", `{"order":"a"}`, http.StatusNotFound},
		{"POST /orders/plain/repeat", `{}`, http.StatusUnprocessableEntity},
		{"POST /orders/plain/repeat", `{"order":"../a"}`, http.StatusUnprocessableEntity},
		{"POST /orders/plain/repeat", `{"order":"plain"}`, http.StatusUnprocessableEntity},
		{"POST /orders/plain/repeat", `{"order":"perm"}`, http.StatusUnprocessableEntity},
	} {
		if got := c.Call(refused.route, refused.body); got.Status != refused.status {
			t.Errorf("%s %s gave %d: %s", refused.route, refused.body, got.Status, got.Body)
		}
	}
}
