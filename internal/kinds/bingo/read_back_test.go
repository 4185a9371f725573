package bingo

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

func (f folder) auditPaper(t testing.TB) (Findings, error) {
	t.Helper()
	return Audit(t.Context(), []*orders.Order{f.open(t)}, orders.AllPages)
}

func (f folder) read(t testing.TB, name string) []byte {
	t.Helper()
	return must(os.ReadFile(f.path(name)))(t)
}

// awkwardTexts look like what the checker looks for, or need care to print.
var awkwardTexts = []string{
	"12", "7", "000001", "000001 – 000003", "BCDFGH", "000001-BCDFGH", "Game 2", "Partida 1", "Sheet 000001", "PROOF", "CARD", "Serials",
	"friday", "Series: 3", "₹20", "₺ 5 ₽", "₹batch-000001.pdf₹1₹2₹", "2 €", "Pen\u0303a", "a  ·  b", "·", "...", `(\)`, "1\u00a0000", "Вечер",
	"A title that goes on for so long that it is set small, is cut short on a label and is wrapped in the summary of the packing list too",
}

// randomLook returns the arguments of a small order, which may not be printable.
func randomLook(number int, logo string) []string {
	random := engine.Seed("looks").Rand("look", number)
	one := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	size := func() string { return fmt.Sprintf("%dx%dmm", 60+random.IntN(500), 60+random.IntN(500)) }
	args := []string{
		fmt.Sprint("--series=", 1+random.IntN(14)), "--batch=" + one("5", "12", "1000"),
		"--paper=" + one("A3", "A4", "A5", "SRA3", "Letter", "Tabloid", "700x1000mm", "1500x1500mm", size(), size()),
	}
	for _, option := range []string{
		"--series-per-sheet=" + one("2", "3", "4", "6", "12") + one("", " --cut-and-stack") + one("", " --gutter=0", " --gutter=11.3mm"),
		"--cut-size=" + one("A5", "100x290mm", size()), "--bleed=" + one("3mm", "0.125in", "20mm"), "--crop-marks", "--barcode",
		one("--games=2", "--games=3", "--colour=yellow", "--colours=black,100/100/100/0"), "--lang=es", "--rules=uk", "--logo=LOGO",
		"--first-serial=" + one("0", "12", "999995", "999999999"), one("--proof", "--registry=hall", "--unique=lines --series=2"),
	} {
		for arg := range strings.FieldsSeq(one("", option)) {
			args = append(args, strings.Replace(arg, "LOGO", logo, 1))
		}
	}
	for _, option := range []string{"--title=", "--price=", "--footer="} {
		args = append(args, option+one("", one(awkwardTexts...)))
	}
	return args
}

func TestNoLookRaisesAFalseAlarm(t *testing.T) {
	t.Parallel()
	looks, logo := 60, redLogo(t)
	if testutil.Long() {
		looks = 1500
	}
	for number := 0; looks > 0; number++ {
		args := randomLook(number, logo)
		p, err := tryPlan(t, args...)
		if err != nil {
			continue
		}
		looks--
		checkAllPaper(t, p, args, 100*number)
	}
}

func TestTheAuditReadsEverySheetWithoutTheInputs(t *testing.T) {
	t.Parallel()
	for args, sheets := range map[string]int{
		"--series=7 --batch=3": 7,
		"--series=7 --batch=10 --games=2 --paper=A3 --series-per-sheet=2 --cut-and-stack": 8,
		"--series=5 --paper=SRA3 --series-per-sheet=4 --cut-and-stack --proof":            1,
	} {
		f := storeOrder(t, append(strings.Fields(args), "--logo="+redLogo(t))...)
		must(0, os.RemoveAll(filepath.Join(string(f), "..", "_inputs")))(t)
		if found := must(f.auditPaper(t))(t); found[0].Sheets != sheets {
			t.Errorf("%s: the audit read %d sheets, want %d", args, found[0].Sheets, sheets)
		}
	}
}

func TestALongPackingListIsRead(t *testing.T) {
	t.Parallel()
	var inks []string
	for game := range 30 {
		inks = append(inks, fmt.Sprintf("%d/0/0/0", 30+game))
	}
	colours := "--colours=" + strings.Join(inks, ",")
	lists := [][]string{{"--series=250001", "--batch=4000", "--games=2", "--lang=es"}}
	// The summary grows until the table's head, and then its first row, leave the page.
	for words := 100; words < 260; words += 10 {
		lists = append(lists, []string{"--series=2", "--paper=1500x1500mm", colours, "--title=" + strings.Repeat("12 of ", words)})
	}
	for _, args := range lists {
		p := mustPlan(t, args...)
		must(0, p.CheckFinal(t.Context(), nil, PackingFile, must(p.Finish(t.Context(), nil))(t).Files[PackingFile], orders.AllPages))(t)
	}
}

func TestEveryChangedMarkIsFound(t *testing.T) {
	t.Parallel()
	// The one series lies on its side, and has a barcode.
	p := mustPlan(t, "--series=1", "--paper=320x230mm", "--cut-size=A4", "--barcode")
	batch := makeBatch(t, p, 1)
	pdf := must(p.Render(t.Context(), batch))(t)
	must(0, p.CheckPDF(t.Context(), batch, pdf, orders.AllPages))(t)
	var page string
	pdftest.EditPage(t, pdf, 1, func(content string) string { page = content; return "" })
	for _, c := range []struct {
		mark    string
		count   int
		changes []string
	}{
		// A text is dropped, printed twice, given another character, or moved by about a square.
		{`\(([^)]*)\x00([^)])\)Tj`, 90 + 6*3 + 2, []string{"", "$0 0 0 Td$0", "(${1}\x00C\x00${2})Tj", " 60 0 Td$0 -60 0 Td"}},
		{`q 1 0 0 1 \S+ \S+ cm /X\d+ Do Q`, 17, []string{"", "q 1 0 0 1 60 0 cm $0 Q"}},
		{`(\S+ \S+) \S+ (\S+) re `, 6 * 43, []string{"$1 0.3 $2 re "}},
	} {
		mark := regexp.MustCompile(c.mark)
		marks := mark.FindAllStringSubmatchIndex(page, -1)
		if len(marks) != c.count {
			t.Fatalf("the page has %d marks like %s, want %d", len(marks), c.mark, c.count)
		}
		for i, at := range marks[:min(len(marks), 110)] { // Two barcodes stand for all six.
			change := string(mark.ExpandString(nil, c.changes[i%len(c.changes)], page, at))
			changed := pdftest.EditPage(t, pdf, 1, func(string) string { return page[:at[0]] + change + page[at[1]:] })
			if err := p.CheckPDF(t.Context(), batch, changed, orders.AllPages); err == nil {
				t.Errorf("%q passes for %q", change, page[at[0]:at[1]])
			}
		}
	}
}

func TestPaperMadeWithOtherOptionsIsRejected(t *testing.T) {
	t.Parallel()
	const common = "--series=4 --paper=A3 --series-per-sheet=2 "
	for _, c := range []struct{ ordered, printed, sheets, packing string }{
		{"--cut-and-stack", "", `the serial is "000002" and should be "000003"`, `"Finishing" should say`},
		{"", "--cut-and-stack", `the serial is "000003"`, `"Finishing" should not say`},
		{"--first-serial=2", "", "the serial", `"Serials" is`},
		{"--title=Fair", "--title=Fete", `is "Fete" and should be "Fair"`, `"Order" is`},
		{"--price=2€", "--price=3€", `is "3€" and should be "2€"`, ""},
		{"--footer=Luck", "", `"Luck" is missing`, ""},
		{"--paper=SRA3", "", "not the size of the order's paper", `"Paper" should say "SRA3"`},
		{"--lang=es", "", "a card's caption", `"Pedido" is blank`},
		{"", "--barcode", "the order has no barcodes", ""},
		{"--rules=uk", "", "", `"Rules" should say "UK"`},
		{"--unique=lines", "", "", `"Uniqueness" should say "lines`},
		{"--registry=north", "--registry=northern", "", "north"},
		{"", "--registry=north", "", `should not say "registry`},
	} {
		ordered, printed := mustPlan(t, strings.Fields(common+c.ordered)...), mustPlan(t, strings.Fields(common+c.printed)...)
		batch := makeBatch(t, ordered, 1)
		packing := must(printed.Finish(t.Context(), nil))(t).Files[PackingFile]
		for i, err := range []error{
			ordered.CheckPDF(t.Context(), batch, must(printed.Render(t.Context(), batch))(t), orders.SomePages),
			ordered.CheckFinal(t.Context(), nil, PackingFile, packing, orders.SomePages),
		} {
			if want := []string{c.sheets, c.packing}[i]; want != "" {
				wantError(t, err, want)
			} else if err != nil {
				t.Errorf("%+v: %v", c, err)
			}
		}
	}
}

func TestTheSameCardsUnderAnotherNameOrAsAProofAreRejected(t *testing.T) {
	t.Parallel()
	named := func(o *jobs.Order) { o.Name = "friday" }
	live, proof := storeOrder(t, "--series=1"), storeAs(t, named, "--series=1", "--proof")
	other := storeAs(t, func(o *jobs.Order) { o.Name = "monday" }, "--series=1")
	const name = "batch-000001.pdf"
	livePDF, proofPDF := live.read(t, name), proof.read(t, name)
	for _, c := range []struct {
		order folder
		pdf   []byte
		want  string
	}{
		{other, livePDF, `the order's name is "friday" and should be "monday"`},
		{live, proofPDF, `a card has "PROOF" across its squares`},
		{proof, livePDF, "a card is not marked as a proof"},
	} {
		c.order.write(t, name, c.pdf)
		_, err := c.order.auditPaper(t)
		wantError(t, err, "batch-000001.pdf: sheet 1 (page 1): "+c.want)
	}
}

func TestSpoiltArtworkIsRejected(t *testing.T) {
	t.Parallel()
	p := mustPlan(t, "--series=1", "--games=2")
	batch := makeBatch(t, p, 1)
	pdf := must(p.Render(t.Context(), batch))(t)
	for _, c := range []struct{ old, replacement, want string }{
		{`Q\n$`, "Q 0 0 0 1 k 50 -120 90 30 re f", "something is drawn over a card"},
		{`Q\n$`, "Q 0 0 0 0 k 50 -120 90 30 re f", "something is drawn over a card"},
		{`Q\n$`, "Q 0 0 0 1 K 1 w []0 d 50 -120 m 90 -120 l S", "lines do not make 3 rows of 9 squares"},
		{`h S`, "h f", "it has a shape that is no part of a card"},
		{pdftest.Encoded("Game 2"), pdftest.Encoded("Game 1"), `sheet 2 (page 2): the note under a card is "Game 1" and should be "Game 2"`},
	} {
		changed := pdftest.Edit(t, pdf, func(dictionary, data *string) {
			if strings.Contains(*dictionary, "/Form") && strings.Contains(*data, "BT") {
				*data = regexp.MustCompile(c.old).ReplaceAllString(*data, c.replacement)
			}
		})
		wantError(t, p.CheckPDF(t.Context(), batch, changed, orders.AllPages), c.want)
	}
}

func TestASampleIsTheFirstMiddleAndLastPages(t *testing.T) {
	t.Parallel()
	p := mustPlan(t, "--series=5")
	batch := makeBatch(t, p, 1)
	pdf := must(p.Render(t.Context(), batch))(t)
	for page := 1; page <= 5; page++ {
		blanked := pdftest.EditPage(t, pdf, page, func(string) string { return " " })
		if err := p.CheckPDF(t.Context(), batch, blanked, orders.SomePages); (err != nil) != (page%2 == 1) {
			t.Errorf("with page %d blank, a sample gives %v", page, err)
		}
		wantError(t, p.CheckPDF(t.Context(), batch, blanked, orders.AllPages), fmt.Sprintf("(page %d)", page))
	}
	longer := mustPlan(t, "--series=6")
	wantError(t, p.CheckPDF(t.Context(), batch, must(longer.Render(t.Context(), makeBatch(t, longer, 1)))(t), orders.SomePages), "it has 6 pages and should have 5")
}

func FuzzCheckPDF(f *testing.F) {
	p := mustPlan(f, "--series=1", "--barcode")
	batch := makeBatch(f, p, 1)
	pdf := must(p.Render(f.Context(), batch))(f)
	pdftest.EditPage(f, pdf, 1, func(content string) string { f.Add(content); return "" })
	f.Fuzz(func(t *testing.T, content string) {
		changed := pdftest.EditPage(t, pdf, 1, func(string) string { return content + " " })
		if err := p.CheckPDF(t.Context(), batch, changed, orders.AllPages); err == nil && strings.Count(content, "Td") < 90 {
			t.Errorf("%q passes for a sheet", content)
		}
	})
}
