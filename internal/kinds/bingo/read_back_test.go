package bingo

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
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
		for _, arg := range strings.Fields(one("", option)) {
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
	looks, logo := 80, redLogo(t)
	if testutil.Long() {
		looks = 3000
	}
	for number := 0; looks > 0; number++ {
		args := randomLook(number, logo)
		p, err := tryPlan(t, args...)
		if err != nil {
			continue
		}
		looks--
		for index := 1; index <= p.batches(); index++ {
			batch := makeBatch(t, p, index)
			if err := p.CheckPDF(t.Context(), batch, must(p.Render(t.Context(), batch))(t), orders.AllPages); err != nil {
				t.Errorf("%q, batch %d: %v", args, index, err)
			}
		}
		batches := []jobs.Batch{{Duplicates: 100 * number}}
		for name, file := range must(p.Finish(t.Context(), batches))(t).Files {
			if err := p.CheckFinal(t.Context(), batches, name, file, orders.AllPages); err != nil {
				t.Errorf("%q, %s: %v", args, name, err)
			}
		}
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
		if found := must(f.auditPaper(t))(t); found.Sheets != sheets {
			t.Errorf("%s: the audit read %d sheets, want %d", args, found.Sheets, sheets)
		}
	}
}

func TestALongPackingListIsRead(t *testing.T) {
	t.Parallel()
	colours := "--colours=30/0/0/0"
	for cyan := 31; cyan < 60; cyan++ {
		colours += fmt.Sprintf(",%d/0/0/0", cyan)
	}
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
