package bingo

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// An answer is what a script reads of a verdict.
type answer struct {
	Card, Lines, Ball, Call int
	FullHouse               bool `json:"full_house"`
	OnLastBall              bool `json:"on_last_ball"`
}

// play crosses out the balls on a row of the CSV, as a player would.
func play(row, called []string) (a answer) {
	a.Card, _ = strconv.Atoi(row[1])
	squares := slices.Clone(row[3:])
	for call, ball := range called {
		at := slices.Index(squares, ball)
		if at < 0 {
			continue
		}
		if squares[at] = ""; strings.Join(squares[at/9*9:][:9], "") == "" {
			a.Lines, a.Call, a.OnLastBall = a.Lines+1, call+1, call+1 == len(called)
			a.Ball, _ = strconv.Atoi(ball)
		}
	}
	a.FullHouse = a.Lines == 3
	return a
}

func TestClaimsAgreeWithAPlainSimulation(t *testing.T) {
	t.Parallel()
	f, random := storeOrder(t, "--series=20", "--batch=7"), engine.Seed("claims").Rand("games")
	rows := slices.Concat(f.rows(t, 1), f.rows(t, 2), f.rows(t, 3))
	outcomes := map[string]int{}
	for range 10_000 {
		var called []string
		for _, ball := range random.Perm(90)[:40+random.IntN(51)] {
			called = append(called, strconv.Itoa(ball+1))
		}
		row := rows[random.IntN(len(rows))]
		var out strings.Builder
		command := claimCommand{OrderDir: string(f), Card: row[1], Code: &row[2], Called: strings.Join(called, ","), JSON: true}
		must(0, command.Run(t.Context(), cli.Console{Out: &out}, openFolder))(t)
		var got answer
		must(0, json.Unmarshal([]byte(out.String()), &got))(t)
		if want := play(row, called); got != want {
			t.Fatalf("%q after %q gives %+v, want %+v", row, called, got, want)
		}
		outcomes[fmt.Sprint(got.Lines, got.OnLastBall)]++
	}
	if len(outcomes) != 7 {
		t.Errorf("not every outcome occurred: %v", outcomes)
	}
}

func TestAClaimReadsOneBatchAndTakesNumbersAsPrinted(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=4", "--games=2", "--batch=4", "--first-serial=501")
	must(0, os.Remove(f.path("batch-000001.csv")))(t)
	row := f.rows(t, 2)[41-25]
	top, other := strings.Fields(strings.Join(row[3:12], " ")), strings.Fields(strings.Join(row[12:], " "))
	for called, want := range map[string]string{
		strings.Join(top[:4], ", "):                    "NOTHING: no row is complete after call 4.",
		"0" + strings.Join(top, " "):                   "LINE on ball " + top[4] + ", call 5: the last ball called.",
		strings.Join(append(top, other[0]), ";") + ",": "LINE on ball " + top[4] + ", call 5 of 6: NOT the last",
		strings.Join(append(other, top...), "\r\n"):    "FULL HOUSE on ball " + top[4] + ", call 15: the last ball called.\nBefore that: line on ball " + other[4],
	} {
		out := must(runTool(t, "claim", string(f), "--card=000041-"+strings.ToLower(row[2]), "--called="+called))(t)
		for _, want := range []string{want, "book 504, game 1, card 41. The check code is right.", "[" + top[3] + "]"} {
			if !strings.Contains(out, want) {
				t.Errorf("after %q the verdict lacks %q:\n%s", called, want, out)
			}
		}
	}
}

func TestToolsRefuseBadInput(t *testing.T) {
	t.Parallel()
	f, proof := storeOrder(t, "--series=3", "--first-serial=501"), storeOrder(t, "--series=1", "--proof")
	levels := storeAs(t, func(o *jobs.Order) { o.Kind = "levels" }, "--series=1")
	rows := f.rows(t, 1)
	expand := strings.NewReplacer("DIR", string(f), "PROOF", string(proof), "LEVELS", string(levels), "OTHER", rows[1][2]).Replace
	for args, want := range map[string]string{
		"claim DIR --card=1 --called=4,91":               "--called: call 2 is 91",
		"claim DIR --card=1 --called=4,17,4":             "--called: ball 4 is both call 1 and call 3",
		"claim DIR --card=1 --called=4,x":                "--called: call 2",
		"claim DIR --card=1 --called=,":                  "--called: it has no balls",
		"claim DIR --card=19 --called=4":                 "its cards are 1 to 18",
		"claim DIR --card=0 --called=4":                  "its cards are 1 to 18",
		"claim DIR --card=-1 --called=4":                 "not a card number",
		"claim DIR --card=1 --called=4 --code=OTHER":     "is not the check code of card 1",
		"claim DIR --card=1-OTHER --called=4":            "is not the check code of card 1",
		"claim DIR --card=1 --called=4 --code=BBBBBC":    "--code: check code BBBBBC has a wrong or swapped letter",
		"claim DIR --card=1 --called=4 --code=":          "is not a check code",
		"claim PROOF --card=1 --called=4":                "is a proof",
		"claim LEVELS --card=1 --called=4":               "has no bingo cards",
		"reprint DIR -o DIR/x.pdf":                       "either --sheets or --serials",
		"reprint DIR -o DIR/x.pdf --sheets=2-4":          "--sheets: 2-4 is outside the order, which has 1 to 3",
		"reprint DIR -o DIR/x.pdf --sheets=3-2":          "runs backwards",
		"reprint DIR -o DIR/x.pdf --sheets=2-":           "neither a number nor a range",
		"reprint DIR -o DIR/x.pdf --serials=3":           "which has 501 to 503",
		"reprint DIR -o DIR/no/x.pdf --sheets=1":         "there is no folder",
		"reprint DIR -o DIR --sheets=1":                  "is a folder",
		"reprint DIR -o DIR/batch-000001.pdf --sheets=1": "belongs to the order",
	} {
		_, err := runTool(t, strings.Fields(expand(args))...)
		if wantError(t, err, want); cli.ExitStatus(err) != 2 {
			t.Errorf("%s exits with %d", args, cli.ExitStatus(err))
		}
	}
}

func TestToolsRefuseAChangedCard(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=1")
	rows := f.rows(t, 1)
	rows[0][2], rows[1][2] = rows[1][2], rows[0][2]
	f.rewrite(t, 1, rows)
	for _, args := range [][]string{{"claim", "--card=1", "--called=4"}, {"reprint", "--sheets=1", "-o", f.path("x.pdf")}} {
		_, err := runTool(t, append(args, string(f))...)
		if wantError(t, err, "card 1: its numbers do not match"); cli.ExitStatus(err) != 1 {
			t.Errorf("%s exits with %d", args, cli.ExitStatus(err))
		}
	}
}

func TestReprintsEqualTheOriginalPixelForPixel(t *testing.T) {
	t.Parallel()
	// Each file has 5 books on 3 × 2 sheets.
	f := storeOrder(t, "--series=8", "--games=2", "--batch=10", "--series-per-sheet=2", "--cut-and-stack", "--first-serial=501",
		"--barcode", "--logo="+redLogo(t), "--title=Peña", "--bleed=3mm", "--crop-marks")
	type page struct{ batch, number int }
	for flag, originals := range map[string][]page{
		"--sheets=7,6-7,2": {{1, 2}, {1, 6}, {2, 1}},
		"--serials=000505": {{1, 3}, {1, 4}},
	} {
		must(runTool(t, "reprint", string(f), flag, "-o", f.path("again.pdf")))(t)
		again := pdftest.OpenFile(t, f.path("again.pdf"))
		if again.Preflight(); len(again.Pages()) != len(originals) {
			t.Fatalf("%s gives %d pages", flag, len(again.Pages()))
		}
		for i, original := range originals {
			if !again.Raster(i+1, 100).Equal(f.pdf(t, original.batch).Raster(original.number, 100)) {
				t.Errorf("page %d of %s differs from %+v", i+1, flag, original)
			}
		}
		if again.Raster(1, 100).Equal(f.pdf(t, 1).Raster(1, 100)) {
			t.Errorf("%s gives the first sheet", flag)
		}
	}
}

func FuzzTypedNumbers(f *testing.F) {
	for _, text := range []string{"7,120-140", "4 17;9", "3 – 5", "1-2-3", "", "99999999999999999999"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ranges, _ := parseRanges(text, sheets.Range{First: 1, Last: 500})
		for _, r := range ranges {
			if r.First < 1 || r.Len() < 1 || r.Last > 500 {
				t.Errorf("%q gives %v", text, r)
			}
		}
		if calls, _ := parseCalls(text); len(calls) > 0 && (slices.Min(calls) < 1 || slices.Max(calls) > 90) {
			t.Errorf("%q gives the calls %d", text, calls)
		}
	})
}
