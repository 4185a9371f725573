package app_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// A printShop places bingo orders in one folder.
type printShop struct {
	t        *testing.T
	out      string
	pipeline *app.Pipeline
	files    fstest.MapFS
	// seed is for the next orders, or nil.
	seed *engine.Seed
}

func newPrintShop(t *testing.T) *printShop {
	s := &printShop{t: t, out: t.TempDir(), files: fstest.MapFS{}}
	var err error
	s.pipeline, err = tirada.Start(t.Context(), s.out, 2, time.Minute)
	must(t, err)
	t.Cleanup(s.pipeline.Close)
	return s
}

// try returns an order's warnings and summary.
func (s *printShop) try(name jobs.Name, flags string) (string, error) {
	ctx, set := s.t.Context(), new(bingo.Options)
	must(s.t, drafttest.Assign(set, strings.Fields(flags)...))
	drafted, err := app.NewDraft(ctx, set, app.CommonOptions{Name: &name, Seed: s.seed}, s.files)
	said := fmt.Sprint(drafted.Warnings)
	if err == nil {
		drafted, err = s.pipeline.Complete(ctx, drafted)
	}
	if err != nil {
		return "", err
	}
	status, err := s.pipeline.Place(ctx, drafted)
	if said += fmt.Sprint(drafted.Warnings, status.Warnings); err != nil {
		return "", err
	}
	status, err = s.pipeline.Follow(ctx, status, func(wire.Status) {})
	if must(s.t, err); status.State != orders.Complete {
		s.t.Fatalf("order %s ended as %+v", name, status)
	}
	return said + status.Summary, nil
}

func (s *printShop) place(name jobs.Name, flags string, says ...string) {
	s.t.Helper()
	said, err := s.try(name, flags)
	must(s.t, err)
	wantIn(s.t, said, says...)
}

func (s *printShop) wantRefusal(flags string, says ...string) {
	s.t.Helper()
	_, err := s.try("refused", flags)
	if _, stored := os.Stat(s.path("refused")); !problem.IsBadInput(err) || stored == nil {
		s.t.Fatalf("%s: got the error %v, want a refusal before anything is stored", flags, err)
	}
	wantIn(s.t, err.Error(), says...)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in: %s", part, text)
		}
	}
}

func (s *printShop) path(name string) string { return filepath.Join(s.out, name) }

func (s *printShop) read(name string) string {
	data, err := os.ReadFile(s.path(name))
	must(s.t, err)
	return string(data)
}

func (s *printShop) write(name, text string) {
	must(s.t, os.WriteFile(s.path(name), []byte(text), 0o600))
}

func (s *printShop) upload(name string, rows ...string) {
	s.files[name] = &fstest.MapFile{Data: []byte(strings.Join(rows, "\n"))}
}

// rows has the header first, and so each card of an order's first batch at its place.
func (s *printShop) rows(order string) []string {
	return strings.Fields(s.read(order + "/batch-000001.csv"))
}

func (s *printShop) open(folder string) app.Order {
	order, err := tirada.OpenOrder(s.t.Context(), s.path(folder))
	must(s.t, err)
	return order
}

// audit returns the findings, or else the first fault.
func (s *printShop) audit(folders ...string) string {
	var audited []app.Order
	for _, folder := range folders {
		audited = append(audited, s.open(folder))
	}
	audit, err := tirada.Audit(s.t.Context(), orders.AllPages, audited...)
	if err = cmp.Or(append(audit.Faults, err)...); err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%+v", audit.Findings)
}

func (s *printShop) packingList(order string) string {
	return strings.Join(strings.Fields(pdftest.OpenFile(s.t, s.path(order+"/packing.pdf")).Text(1)), " ")
}

func TestNextWeeksOrderContinuesTheNumbers(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.place("one", "--series 3 --games 2 --registry hall --first-serial 11")
	s.place("two", "--series 2 --registry hall --first-serial next --proof", "It begins at serial 1 and card 1, and reserves no numbers")
	for range 2 {
		s.place("two", "--series 2 --registry hall --first-serial next", "Card numbers: 37 to 48. Serials: 14 to 15.")
	}
	s.place("data", "--series 1 --registry hall --first-serial next --data-only", "Card numbers: 49 to 54. Nothing is printed.")
	s.place("three", "--cards 6 --on 2 --registry hall --first-serial NEXT", "Card numbers: 55 to 60. Serials: 16 to 18.")
	s.place("again", "--series 14 --registry hall", "order two of registry hall already has the serials 14 to 14", "first-serial next")
	wantIn(t, s.audit("one", "two", "data", "three"), "Cards:60 ")

	s.wantRefusal("--series 1 --first-serial next", "add registry NAME")
	s.wantRefusal("--balls 75 --cards 6 --registry hall", "registry hall holds 90-ball cards, and this order is for 75-ball cards", "another registry")

	s.place("last", "--series 2 --registry full --first-serial 999999999")
	s.wantRefusal("--series 1 --registry full --first-serial next", "from serial 1000000001 and number 13", "out of range")

	// A claim needs only these two files.
	must(t, os.MkdirAll(s.path("hall/two"), 0o700))
	for _, file := range []string{"two/order.json", "two/batch-000001.csv"} {
		s.write("hall/"+file, s.read(file))
	}
	row := strings.Split(s.rows("two")[7], ",")
	verdict, err := s.open("hall/two").Claim(t.Context(), s.files, bingo.Claim{Card: "43", Code: &row[2], Called: "1"})
	if must(t, err); row[1] != "43" || verdict.Serial != 15 {
		t.Errorf("the seventh card has the row %v and the verdict %+v, want card 43 on serial 15", row, verdict)
	}
}

func TestAnOrderOf30BallsIsToppedUpAndMustFitInItsRegistry(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	// So many cards of so few have duplicates, and need a top-up.
	s.seed = new(engine.Seed("crowded"))
	s.place("first", "--balls 30 --cards 6000 --registry hall")
	wantIn(t, s.read("first/manifest.json"), `"duplicates": 16,`)
	wantIn(t, s.audit("first"), "Cards:6000 ")
	s.wantRefusal("--balls 30 --cards 576000 --games 3 --registry hall", "registry hall has 1,722,000 left", "order up to cards 574000, or use another registry")
}

func TestAReissueIsWarnedOfCardNumbersThatAnotherRegistryHas(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.place("theirs", "--series 2 --registry club --data-only")
	s.place("ours", "--series 1 --data-only")
	s.place("moved", "--cards-from ours --registry club --first-serial next --data-only", "order theirs of registry club already has the numbers 1 to 6")
	if said, err := s.try("again", "--cards-from moved --first-serial next --data-only"); err != nil || strings.Contains(said, "already has") {
		t.Errorf("a reissue within the registry says %q, with the error %v", said, err)
	}
}

func TestAReissueHasTheSameCardsAndAnAuditNamesIt(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.place("earlier", "--balls 30 --cards 6 --registry hall")
	s.place("first", "--balls 30 --cards 12 --registry hall --first-serial next")
	for range 2 {
		s.place("second", "--cards-from first --title New --barcode", "reissue of order first", "Card numbers: 7 to 18. Serials: 2 to 3.")
	}
	s.place("third", "--cards-from second --on 4 --first-serial next", "not their serials or games", "Card numbers: 7 to 18. Serials: 4 to 6.")
	s.place("fourth", "--cards-from first --proof", "Its cards are samples")
	if want := s.read("first/batch-000001.csv"); s.read("second/batch-000001.csv") != want || s.read("third/batch-000001.csv") != want {
		t.Error("a reissue's numbers or codes differ from its original's")
	}
	wantIn(t, s.packingList("second"), "first")
	wantIn(t, s.audit("third", "first", "second", "earlier"), "Cards:18 ", "Order:third ReissueOf:second ComparedWith:first")
	wantIn(t, s.audit("second", "third"), "Cards:12 ", "Order:third ReissueOf:second ComparedWith:second")

	must(t, os.RemoveAll(s.path("_registries")))
	report, err := tirada.RebuildRegistry(t.Context(), s.out, "hall", registry.KeepRefusing)
	if must(t, err); len(report.Faults) > 0 || report.Restored != 4 || report.NumbersRestored != 4 {
		t.Errorf("the rebuild reports %+v", report)
	}

	s.wantRefusal("--cards-from first --balls 90", "order first has cards of 30 balls, not of 90")
	s.wantRefusal("--cards-from first --method pool", "these come from order first")
	s.wantRefusal("--cards-from first --cards 6", "order first has 12 cards")
	s.wantRefusal("--cards-from first --games 5", "cannot be shared equally among 5 games")
	s.wantRefusal("--cards-from missing", "cards-from: there is no order missing")
	s.seed = new(engine.Seed("mine"))
	s.wantRefusal("--cards-from first", "leave seed out")
	s.seed = nil

	// Two cards change places, so each keeps a right code.
	rows := s.rows("second")
	rows[1], rows[2] = "7"+rows[2][1:], "8"+rows[1][1:]
	s.write("second/batch-000001.csv", strings.Join(rows, "\n")+"\n")
	wantIn(t, s.audit("first", "second"), "second/batch-000001.csv:2: card 7: it differs from that card of order first")
	wantIn(t, s.audit("second"), "cards are not those that it took from order first")
	s.wantRefusal("--cards-from second", "has changed since its order was completed")

	// A stored reissue has its cards already, so placing it again reads none.
	s.place("third", "--cards-from second --on 4 --first-serial next", "Serials: 4 to 6.")

	s.upload("copy.csv", s.rows("first")...)
	s.place("undeclared", "--cards-from copy.csv --data-only", "check codes are not kept", "enter no registry")
	wantIn(t, s.audit("first", "third", "undeclared"), "undeclared/batch-000001.csv:2: card 7: it repeats the 9 numbers of card 7 of order first")
	must(t, os.CopyFS(s.path("copied"), os.DirFS(s.path("third"))))
	wantIn(t, s.audit("first", "third", "copied"), "copied/batch-000001.csv:2: card 7: it repeats")
}

func TestAPermKeepsItsIDsAndNoLaterCardRepeatsIt(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.seed = new(engine.Seed("the other maker"))
	s.place("maker", "--series 2 --rules uk --data-only")
	perm := []string{"Ticket,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o"}
	for i, row := range s.rows("maker")[1:] {
		numbers := strings.FieldsFunc(row, func(r rune) bool { return r == ',' })[3:]
		perm = append(perm, fmt.Sprintf("%d,%s", 501+i, strings.Join(numbers, ",")))
	}
	s.upload("中.csv", perm...)
	s.upload("loose.csv", perm[3:11]...)
	s.upload("gap.csv", perm[1], perm[3])
	s.upload("twice.csv", perm[1], perm[2], "503"+perm[1][3:])

	s.wantRefusal("--cards-from twice.csv", "twice.csv:3: the card repeats the 15 numbers of line 1")
	s.wantRefusal("--cards-from gap.csv", "gap.csv:2: the ids skip from 501 to 503", "delete that column")
	s.wantRefusal("--cards-from 中.csv --rules spanish", "中.csv:", "does not keep Spanish rules")
	s.wantRefusal("--cards-from 中.csv --balls 75", "has cards of 90 balls, not of 75")

	s.place("entered", "--cards-from 中.csv --registry hall --data-only", "12 cards of 90 balls", "Card numbers: 501 to 512. Nothing is printed.")
	s.wantRefusal("--cards-from loose.csv --registry hall", "card 503 of loose.csv", "already in registry hall, from order entered", "use cards-from entered", "the first of 8")
	// This seed draws the perm's very cards.
	s.place("later", "--series 2 --rules uk --registry hall --first-serial next", "Card numbers: 513 to 524. Serials: 1 to 2.")
	s.seed = nil
	s.place("printed", "--cards-from entered --first-serial next", "Card numbers: 501 to 512. Serials: 3 to 4.")
	wantIn(t, s.audit("entered", "later", "printed"), "Cards:24 Series:4 ")
	_, err := s.open("entered").Reprint(t.Context(), bingo.Selection{Sheets: "1"})
	wantIn(t, fmt.Sprint(err), "has no sheets")

	s.place("loose", "--cards-from loose.csv --barcode", "taken one by one", "Card numbers: 503 to 510. Serials: 1 to 2.")
	wantIn(t, s.audit("loose"), "Cards:8 Series:0 ", "Sheets:2 ")
	wantIn(t, s.packingList("loose"), "loose.csv")
	s.place("sample", "--cards-from loose.csv --proof", "not those of loose.csv")

	wantIn(t, s.packingList("loose"), "Pieces 2", "6-on")
	for _, pattern := range []string{"loose", "sample-proof-*"} {
		found, _ := filepath.Glob(s.path(pattern + "/batch-000001.pdf"))
		if text := pdftest.OpenFile(t, found[0]).Text(1); strings.Contains(text, "SERIES") || !strings.Contains(text, "SERIAL") {
			t.Errorf("%s calls loose tickets a series:\n%s", pattern, text)
		}
	}

	s.place("gap", "--cards-from gap.csv --registry club --data-only", "entered all the same")
	s.wantRefusal("--cards-from gap", "could not keep the ids")
	s.place("after", "--series 1 --registry club --first-serial next --data-only", "Card numbers: 504 to 509.")
}

func TestAnOrderThatCouldNotKeepItsIDsFindsNoCardByNumber(t *testing.T) {
	t.Parallel()
	const cure = "for each unbroken run of ids, and with no registry"
	s, ctx := newPrintShop(t), t.Context()
	s.upload("skip.csv", "1,1,11,21,2,12,22,3,13,23", "51,4,14,24,5,15,25,6,16,26")
	s.upload("run.csv", "51,4,14,24,5,15,25,6,16,26")
	s.place("skip", "--cards-from skip.csv --registry hall --data-only", "cannot be printed, exported for a hall or used for claims")

	order := s.open("skip")
	_, claim := order.Claim(ctx, s.files, bingo.Claim{Card: "2", Called: "1"})
	_, odds := order.Odds(ctx, s.files, bingo.OddsQuery{Cards: "1-2", Game: 1, Draws: 1})
	_, reprint := order.Reprint(ctx, bingo.Selection{Sheets: "1"})
	refusals := []error{claim, odds, reprint}
	for _, audience := range []app.Audience{app.ForHall, app.ForVerifier, app.ForPress} {
		_, err := tirada.Export(ctx, order, audience)
		refusals = append(refusals, err)
	}
	for i, err := range refusals {
		if !problem.IsBadInput(err) || !strings.Contains(err.Error(), cure) {
			t.Errorf("tool %d gives the error %v", i, err)
		}
	}
	all, err := tirada.Export(ctx, order, app.ForAll)
	must(t, err)
	wantIn(t, fmt.Sprint(all.Warnings), "nothing for a hall or a verifier")
	_, err = order.Odds(ctx, s.files, bingo.OddsQuery{Game: 1, Draws: 1})
	must(t, err)

	s.wantRefusal("--cards-from skip", cure)
	s.wantRefusal("--cards-from run.csv --registry hall", "to print that order's cards again leave registry out")
	s.place("cured", "--cards-from run.csv", "Card numbers: 51 to 51")
}

func TestANameInUseIsExplainedByItsOptions(t *testing.T) {
	t.Parallel()
	s := newPrintShop(t)
	s.place("one", "--series 1 --registry hall --first-serial next --colour red")
	for flags, want := range map[string]string{
		"--colour red":                                  "exists with first-serial next;",
		"--first-serial next --colour blue":             "exists with colours red and not blue;",
		"--first-serial next --colour red --crop-marks": "exists without crop-marks;",
	} {
		_, err := s.try("one", "--series 1 --registry hall "+flags)
		wantIn(t, fmt.Sprint(err), want)
	}
}
