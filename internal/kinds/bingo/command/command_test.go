package command

import (
	"bytes"
	"context"
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/kinds/levels"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/apptest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A folder holds a complete order.
type folder string

func place(t *testing.T, set options.Set, args ...string) folder {
	t.Helper()
	return folder(apptest.Complete(t, t.TempDir(), set, args...))
}

func (f folder) path(name string) string { return filepath.Join(string(f), name) }

func (f folder) rows(t *testing.T, batch int) [][]string {
	t.Helper()
	file := must(os.ReadFile(f.path(jobs.BatchFile(batch, "csv"))))(t)
	return must(csv.NewReader(bytes.NewReader(file)).ReadAll())(t)[1:]
}

// runTool runs "puzzle" with the given arguments, and returns its output.
func runTool(t *testing.T, args ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	parsed, err := kong.Must(new(tools), kong.BindTo(t.Context(), (*context.Context)(nil))).Parse(args)
	if err != nil {
		return "", problem.BadInput(err)
	}
	err = parsed.Run(cli.Streams{Out: &out}, cli.S3Flags{}.App())
	return out.String(), err
}

// must ends a test on an error: must(f())(t).
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(problem.Flags.Describe(err), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func TestAClaimReadsOneBatchAndTakesNumbersAsPrinted(t *testing.T) {
	t.Parallel()
	f := place(t, new(bingo.Options), "--series=4", "--games=2", "--batch=4", "--first-serial=501")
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

func TestAClaimNamesTheSerialAsThePaperDoes(t *testing.T) {
	t.Parallel()
	for option, want := range map[string]string{
		"--on=6":      ", series 2, card 7.",
		"--on=1":      ", serial 7, card 7.",
		"--data-only": "Order ORDER, card 7.",
	} {
		f := place(t, new(bingo.Options), "--series=2", option)
		want = strings.Replace(want, "ORDER", filepath.Base(string(f)), 1)
		if out := must(runTool(t, "claim", string(f), "--card=7", "--called=1"))(t); !strings.Contains(out, want) {
			t.Errorf("with %s the verdict lacks %q:\n%s", option, want, out)
		}
	}
}

func TestToolsRefuseBadInput(t *testing.T) {
	t.Parallel()
	f, proof := place(t, new(bingo.Options), "--series=3", "--first-serial=501"), place(t, new(bingo.Options), "--series=1", "--proof")
	sweep := place(t, new(levels.Options), "--range=1")
	rows := f.rows(t, 1)
	expand := strings.NewReplacer("DIR", string(f), "PROOF", string(proof), "LEVELS", string(sweep), "OTHER", rows[1][2]).Replace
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
		"claim DIR --card=1 --called=4 --pattern=":       "--pattern is empty",
		"claim PROOF --card=1 --called=4":                "is a proof",
		"claim LEVELS --card=1 --called=4":               "has no bingo cards",
		"reprint DIR -o DIR/x.pdf":                       "either --sheets or --serials",
		"reprint DIR -o DIR/x.pdf --sheets=2-4":          "--sheets: 2-4 is outside the order, which has 1 to 3",
		"reprint DIR -o DIR/x.pdf --sheets=3-2":          "runs backwards",
		"reprint DIR -o DIR/x.pdf --sheets=2-":           "neither a number nor a range",
		"reprint DIR -o DIR/x.pdf --serials=3":           "which has 501 to 503",
		"reprint DIR -o DIR/no/x.pdf --sheets=1":         "there is no folder",
		"reprint DIR -o DIR --sheets=1":                  "is a folder",
		"reprint DIR -o DIR/Packing.PDF --sheets=1":      "belongs to the order",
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
	f := place(t, new(bingo.Options), "--series=1")
	rows, file := f.rows(t, 1), f.path("batch-000001.csv")
	swapped := strings.NewReplacer(rows[0][2], rows[1][2], rows[1][2], rows[0][2]).Replace(string(must(os.ReadFile(file))(t)))
	must(0, os.WriteFile(file, []byte(swapped), 0o600))(t)
	for _, args := range [][]string{{"claim", "--card=1", "--called=4"}, {"reprint", "--sheets=1", "-o", f.path("x.pdf")}} {
		_, err := runTool(t, append(args, string(f))...)
		if wantError(t, err, "card 1: its numbers do not match"); cli.ExitStatus(err) != 1 {
			t.Errorf("%s exits with %d", args, cli.ExitStatus(err))
		}
	}
}

func TestFindingsSayWhetherChanceExplainsTheCounts(t *testing.T) {
	for want, evenness := range map[string]*bingo.Evenness{
		"judging more takes 200 series":                  nil,
		"3.0 standard deviations from 16.67%, as chance": {Even: 1.0 / 6, Deviations: 3},
		"UNEVEN": {Deviations: 6},
	} {
		if got := describeFindings(bingo.Findings{{Balls: 90, Cards: 9000, Series: 1500, Evenness: evenness}}); !strings.Contains(got, want) || !strings.Contains(got, "9,000 in 1,500 series") {
			t.Errorf("got\n%s\nwant %q", got, want)
		}
	}
}

func TestListsThatAreGivenTwiceAddUp(t *testing.T) {
	t.Parallel()
	f := place(t, new(bingo.Options), "--series=3")
	top := strings.Fields(strings.Join(f.rows(t, 1)[0][3:12], " "))
	verdict := must(runTool(t, "claim", string(f), "--card=1", "--called="+strings.Join(top[:3], ","), "--called="+strings.Join(top[3:], " ")))(t)
	if want := "LINE on ball " + top[4] + ", call 5"; !strings.Contains(verdict, want) {
		t.Errorf("the verdict lacks %q:\n%s", want, verdict)
	}
	for _, flag := range []string{"--sheets", "--serials"} {
		if out := must(runTool(t, "reprint", string(f), flag, "1", flag, "2-3", "-o", f.path("again.pdf")))(t); !strings.Contains(out, "has 3 sheets") {
			t.Errorf("%s twice gives %q", flag, out)
		}
	}
}
