package console

import (
	"bytes"
	"encoding/json"
	"maps"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/web/api"
	"github.com/tirada/tirada/pkg/jobs"
)

const fixedDate = "SOURCE_DATE_EPOCH=1767225600"

// upload posts fields as curl -F does: "name=value", or "name=@path".
func upload(t testing.TB, c *consoletest.Console, route string, fields ...string) consoletest.Answer {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, field := range fields {
		name, value, _ := strings.Cut(field, "=")
		if path, isFile := strings.CutPrefix(value, "@"); isFile {
			part, err := form.CreateFormFile(name, filepath.Base(path))
			must(t, err)
			_, err = part.Write(readFile(t, path))
			must(t, err)
		} else {
			must(t, form.WriteField(name, value))
		}
	}
	must(t, form.Close())
	request := c.NewRequest(route, &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return c.Send(request)
}

func TestEachKindGivesTheFilesOfTheCommandLine(t *testing.T) {
	t.Parallel()
	c, out := consoletest.Start(t, consoletest.Options{Env: []string{fixedDate}}), t.TempDir()
	logo, words, plan := example(t, "logo.png"), example(t, "nature.csv"), example(t, "sawtooth.csv")
	for name, order := range map[string]struct{ args, fields []string }{
		"bingo": {
			[]string{"--series", "30", "--batch", "20", "--colours", "red,blue", "--title", markup, "--first-serial", "007", "--barcode", "--logo", logo},
			[]string{`options={"series":30,"batch":20,"colours":["red","blue"],"first-serial":"007","barcode":true}`, "title=" + markup, "logo=@" + logo},
		},
		"wordsearch": {
			[]string{words, "--count", "2", "--directions", "E,S", "--paper", "6x9in"},
			[]string{`options={"list":["nature.csv"],"count":2,"directions":["E,S"],"paper":"6x9in"}`, "files=@" + words},
		},
		"levels": {[]string{"--range", "1-3", "--plan", plan}, []string{`options={"range":"1-3","plan":"sawtooth.csv"}`, "plan=@" + plan}},
	} {
		answer := upload(t, c, "POST /api/v1/orders", append(order.fields, "kind="+name, "order="+name, "seed=same")...)
		if consoletest.Decode[wire.Status](t, answer, http.StatusAccepted); answer.Header.Get("Location") != "/api/v1/orders/"+name {
			t.Errorf("the order is at %q", answer.Header.Get("Location"))
		}
		args := slices.Concat([]string{name, "--order", name, "--seed", "same", "--out", out}, order.args)
		rig.Start(t, rig.Cmd{Path: rig.Command(t, "producer"), Args: args, Env: []string{fixedDate}}).Succeed(waitLimit)
		c.AwaitState(jobs.Name(name), orders.Complete)

		stored, err := os.ReadDir(filepath.Join(out, name))
		must(t, err)
		files := consoletest.Decode[api.FileList](t, c.Call("GET /orders/"+name+"/files", ""), http.StatusOK).Files
		if len(files) != len(stored) {
			t.Errorf("%s: the API lists %v, and the command line stored %v", name, files, stored)
		}
		for _, file := range files {
			if got := c.Call("GET /orders/"+name+"/files/"+file.Name, ""); !bytes.Equal(got.Body, readFile(t, out, name, file.Name)) {
				t.Errorf("%s: %s differs", name, file.Name)
			}
		}
		if audit := consoletest.Decode[api.Audit](t, c.Call("POST /orders/"+name+"/audit", ""), http.StatusOK); !audit.Sound || audit.Files != len(files)-1 {
			t.Errorf("%s: the audit gives %+v", name, audit)
		}
		keysOf := func(object []byte) []string {
			var keys map[string]json.RawMessage
			must(t, json.Unmarshal(object, &keys))
			return slices.Sorted(maps.Keys(keys))
		}
		if diff := cmp.Diff(keysOf([]byte(run(t, "producer", "status", name, "--json", "--out", out))), keysOf(c.Call("GET /orders/"+name, "").Body)); diff != "" {
			t.Errorf("%s: the keys of the status differ (-producer +API):\n%s", name, diff)
		}
	}
}

func TestAPreviewIsTheOrdersFirstPage(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	for name, test := range map[string]struct {
		order, pdf string
		pages      []int
	}{
		"stack": {`"kind":"bingo","options":{"seed":"s","series":40,"cut-size":"90x270mm","series-per-sheet":2,"cut-and-stack":true}`, "batch-000001.pdf", []int{1}},
		"proof": {`"kind":"bingo","options":{"seed":"s","balls":75,"cards":40,"on":4,"proof":true}`, "batch-000001.pdf", []int{1}},
		"book":  {`"kind":"wordsearch","options":{"seed":"s","list":["a.txt","b.txt"],"count":7,"title":"Zoo"},"files":{"a.txt":"cat,dog,owl","b.txt":"ant,bee,fly"}`, "book.pdf", []int{1, 3}},
	} {
		order := `{"order":"` + name + `",` + test.order + "}"
		preview := consoletest.Decode[api.Preview](t, c.Call("POST /previews", order), http.StatusOK)
		status := c.Complete(order)
		if len(preview.Pages) != len(test.pages) || preview.Count != status.Count {
			t.Fatalf("%s: the preview has %d pages of %d %s", name, len(preview.Pages), preview.Count, preview.Unit)
		}
		pdf := pdftest.Open(t, readFile(t, status.Location, test.pdf))
		for i, page := range test.pages {
			pdftest.OpenSVG(t, []byte(preview.Pages[i])).LooksLike(pdf, page)
		}
	}

	// A reissue's own cards are in play, and stay out of its preview.
	reissue := consoletest.Decode[api.Preview](t, c.Call("POST /previews", `{"kind":"bingo","options":{"cards-from":"stack"}}`), http.StatusOK)
	code := strings.Split(strings.Split(string(readFile(t, c.Out, "stack", "batch-000001.csv")), "\n")[1], ",")[2]
	if reissue.Count != 40 || len(reissue.Pages) != 1 || strings.Contains(reissue.Pages[0], code) {
		t.Errorf("the preview of a reissue has %d pages of %d series, or the code %s", len(reissue.Pages), reissue.Count, code)
	}
}

func TestAPermsCardsStayOutOfItsPreview(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	rows := strings.SplitAfter(string(readFile(t, example(t, "hall-perm.csv"))), "\n")
	preview := func(rows ...string) api.Preview {
		perm := filepath.Join(t.TempDir(), "perm.csv")
		must(t, os.WriteFile(perm, []byte(strings.Join(rows, "")), 0o666))
		return consoletest.Decode[api.Preview](t, upload(t, c, "POST /api/v1/previews", "kind=bingo", "order=perm", "on=1", "cards-from=@"+perm), http.StatusOK)
	}
	// One card is no series. The two perms start with different cards under one number.
	_, numbers, _ := strings.Cut(rows[5], ",")
	id, _, _ := strings.Cut(rows[1], ",")
	if first, second := preview(rows[0], rows[1]), preview(rows[0], id+","+numbers); len(first.Pages) != 1 || !slices.Equal(first.Pages, second.Pages) {
		t.Errorf("the previews of two perms differ, or have %d pages", len(first.Pages))
	}
}

func TestPlacingAnOrderAgainIsSafe(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	const order = `{"kind":"bingo","order":"spring","options":{"series":5,"registry":"north","first-serial":"next"}}`
	first := c.Complete(order)
	if again := consoletest.Decode[wire.Status](t, c.Call("POST /orders", order), http.StatusAccepted); !cmp.Equal(first, again) {
		t.Errorf("placing it again gives %+v", again)
	}
	if list := consoletest.Decode[api.OrderList](t, c.Call("GET /orders?kind=bingo&state=complete&q=PRI", ""), http.StatusOK); list.Total != 1 {
		t.Errorf("the list is %+v", list)
	}
	other := consoletest.Decode[api.Problem](t, c.Call("POST /orders", strings.Replace(order, "5", "6", 1)), http.StatusUnprocessableEntity)
	if other.Option != "order" || !strings.Contains(other.Detail, "with series 5 and not 6") {
		t.Errorf("another order of that name gives %+v", other)
	}

	card := strings.Split(strings.Split(string(readFile(t, c.Out, "spring", "batch-000001.csv")), "\n")[1], ",")
	called := strings.Join(slices.DeleteFunc(card[3:], func(cell string) bool { return cell == "" }), ",")
	verdict := consoletest.Decode[bingo.Verdict](t, c.Call("POST /orders/spring/claims", `{"card":"1","called":"`+called+`"}`), http.StatusOK)
	if !verdict.FullHouse {
		t.Errorf("a card with all its numbers called gives %+v", verdict)
	}
	registries := consoletest.Decode[api.RegistryList](t, c.Call("GET /registries", ""), http.StatusOK)
	check := consoletest.Decode[api.RegistryCheck](t, c.Call("POST /registries/north/check", ""), http.StatusOK)
	overview := consoletest.Decode[wire.Overview](t, c.Call("GET /operations", ""), http.StatusOK)
	if len(registries.Registries) != 1 || !check.Sound || check.Orders != 1 || len(overview.Running) > 0 {
		t.Errorf("got %+v, %+v and %+v", registries, check, overview)
	}

	clashing := consoletest.Decode[wire.Status](t, c.Call("POST /orders", `{"kind":"bingo","options":{"series":1,"registry":"north"}}`), http.StatusAccepted)
	if len(clashing.Warnings) != 1 || !strings.HasSuffix(clashing.Warnings[0], "order with first-serial next") {
		t.Errorf("the collector's warnings are %q", clashing.Warnings)
	}
}

func TestBadRequestsNameWhatIsWrong(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"spring","options":{"series":2}}`)
	bingo := func(options string) string { return `{"kind":"bingo","options":{` + options + `}}` }
	serversFile := filepath.ToSlash(example(t, "logo.png"))
	for _, test := range []struct {
		route, body string
		status      int
		option      problem.Option
		says        string
	}{
		{"POST /orders", bingo(`"series":0`), 422, "series", "out of range"},
		{"POST /orders", "\ufeff" + bingo(`"series":0`), 422, "series", "out of range"},
		{"POST /orders", bingo(`"series":1.5`), 422, "series", "not a whole number"},
		{"POST /orders", bingo(`"series":null`), 422, "series", "null is no value"},
		{"POST /orders", bingo(`"series":[1,2]`), 422, "series", "takes one value"},
		{"POST /orders", bingo(`"series":1,"series":2`), 422, "series", "takes one value"},
		{"POST /orders", bingo(`"serie":5`), 422, "serie", "did you mean series?"},
		{"POST /orders", bingo(`"series":1,"seed":""`), 422, "seed", "empty"},
		{"POST /orders", bingo(``), 422, "cards", "say how many"},
		{"POST /previews", bingo(`"cards-from":"spring","seed":"mine"`), 422, "seed", "leave seed out"},
		{"POST /previews", `{"kind":"levels","options":{"range":"1","compare":"monday"}}`, 422, "", "no order"},
		{"POST /orders", `{"kind":"chess"}`, 422, "kind", "use one of bingo, wordsearch, levels"},
		{"POST /orders", `{"kind":5}`, 422, "kind", "JSON number"},
		{"POST /orders", `{"kind":"wordsearch"}`, 422, "list", "list"},
		{"POST /orders", `{"kind":"bingo","series":5}`, 422, "series", "options"},
		{"POST /orders", `{"kind":"bingo","options":{"series":1},"files":{"a.txt":"cat"}}`, 422, "files", "no option names"},
		{"POST /orders", `{"kind":"wordsearch","options":{"list":["a","a","a"]},"files":{"a":"` + strings.Repeat("cat,", 200_000) + `"}}`, 422, "list", "again and again"},
		{"POST /orders", bingo(`"colours":"` + strings.Repeat("red,", 10_000) + `"`), 422, "colours", "more than"},
		{"POST /orders", bingo(`"colours":[` + strings.Repeat("1,", 10_000) + `1]`), 413, "", "more than"},
		{"POST /orders", `{"kind":"bingo"} {}`, 400, "", "more follows"},
		{"POST /orders", `{"kind":`, 400, "", "cannot be read"},

		// A request can name nothing of the server's.
		{"POST /orders", bingo(`"series":1,"out":"/tmp"`), 422, "out", "no such option"},
		{"POST /orders", bingo(`"series":1,"nats":"nats://127.0.0.1:1"`), 422, "nats", "no such option"},
		{"POST /orders", bingo(`"series":1,"file":"order.yaml"`), 422, "file", "no such option"},
		{"POST /orders", bingo(`"series":1,"logo":"` + serversFile + `"`), 422, "logo", "does not exist"},
		{"POST /previews", bingo(`"cards-from":"../spring"`), 422, "cards-from", "does not exist"},
		{"POST /orders", bingo(`"cards-from":"summer"`), 422, "cards-from", "no order"},
		{"POST /orders", `{"kind":"levels","options":{"pack":["/"]}}`, 422, "pack", "does not exist"},
		{"POST /orders", `{"kind":"bingo","order":"../up","options":{"series":1}}`, 422, "order", "not a valid name"},
		{"POST /orders", `{"kind":"wordsearch","files":{"../a.txt":"cat"}}`, 422, "files", "not a plain name"},
		{"POST /orders/spring/claims", `{"card":"1","called":"1","pattern":"` + serversFile + `"}`, 422, "pattern", ""},
		{"GET /orders/spring/files/..%2F_probe", "", 404, "", "has no file"},
		{"GET /orders/_states/files/spring", "", 404, "", "no order"},

		{"GET /orders/summer", "", 404, "", "no order"},
		{"POST /orders/summer/cancel", "", 404, "", "no order"},
		{"POST /orders/spring/cancel", "", 422, "", "already complete"},
		{"GET /orders?page=0", "", 422, "page", ""},
		{"GET /orders/spring/exports/me", "", 422, "for", ""},
		{"GET /orders/spring/reprint?sheets=9", "", 422, "sheets", "outside the order"},
		{"POST /registries/south/check", "", 404, "", "no registry"},
		{"GET /nothing", "", 404, "", "no route"},
	} {
		answer := c.Call(test.route, test.body)
		var got api.Problem
		must(t, json.Unmarshal(answer.Body, &got))
		if answer.Status != test.status || got.Option != test.option || !strings.Contains(got.Detail, test.says) || strings.Contains(got.Detail, " --") {
			t.Errorf("%s %.200s: got %d %.500s", test.route, test.body, answer.Status, answer.Body)
		}
	}
	if list := consoletest.Decode[api.OrderList](t, c.Call("GET /orders", ""), http.StatusOK); list.Total != 1 {
		t.Errorf("bad requests left %+v", list.Orders)
	}
}

func TestAnAnswerThatBreaksTheDocumentIsCaught(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	request, sound := c.NewRequest("GET /api/v1/orders", nil), c.Call("GET /orders", "")
	for _, change := range [][2]string{{`"page":1`, `"page":"1"`}, {`"total"`, `"count"`}, {`[]`, `null`}} {
		planted := sound
		if planted.Body = bytes.Replace(sound.Body, []byte(change[0]), []byte(change[1]), 1); c.Mismatch(request, planted) == nil {
			t.Errorf("%s passes", planted.Body)
		}
	}
}

func TestADamagedFileBreaksItsDownloadOff(t *testing.T) {
	t.Parallel()
	c := consoletest.Start(t, consoletest.Options{})
	c.Complete(`{"kind":"bingo","order":"spring","options":{"series":200,"batch":100}}`)
	second := filepath.Join(c.Out, "spring", "batch-000002.pdf")
	must(t, os.Chmod(second, 0o666))
	must(t, os.WriteFile(second, []byte("%PDF-"), 0o666))
	if answer := c.Call("GET /orders/spring/files/batch-000002.pdf", ""); answer.Status != http.StatusInternalServerError {
		t.Errorf("the file is answered with %d", answer.Status)
	}
	if _, err := rig.Fetch(c.URL+"/api/v1/orders/spring/exports/press", nil); err == nil {
		t.Error("the archive passed for whole")
	}
}
