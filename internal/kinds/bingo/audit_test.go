package bingo

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

func auditFolders(t testing.TB, folders ...folder) (GameFindings, error) {
	t.Helper()
	var audited []*orders.Order
	for _, f := range folders {
		audited = append(audited, f.open(t))
	}
	found, err := Audit(t.Context(), audited, orders.DataOnly)
	if err != nil {
		return GameFindings{}, err
	}
	return found[0], nil
}

func (f folder) rewrite(t testing.TB, batch int, rows [][]string) {
	t.Helper()
	lines := []string{must(newStoredOrder(f.open(t)))(t).csv.header()}
	for _, row := range rows {
		lines = append(lines, strings.Join(row, ","))
	}
	f.write(t, jobs.BatchFile(batch, "csv"), []byte(strings.Join(lines, "\n")+"\n"))
}

// copyCards gives rows the codes and numbers of others.
func copyCards(to, from [][]string) [][]string {
	for i := range from {
		copy(to[i][2:], from[i][2:])
	}
	return to
}

func TestAuditFiguresAgreeWithAPlainCount(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=1500", "--batch=100")
	lines, layouts, digits := map[string]bool{}, map[string]bool{}, regexp.MustCompile(`\d+`)
	for batch := 1; batch <= 15; batch++ {
		for _, row := range f.rows(t, batch) {
			layouts[digits.ReplaceAllString(strings.Join(row[3:], ","), "#")] = true
			for line := range slices.Chunk(row[3:], 9) {
				lines[strings.Join(line, ",")] = true
			}
		}
	}
	got := must(auditFolders(t, f))(t)
	want := GameFindings{Balls: 90, Cards: 9000, Series: 1500, Layouts: len(layouts), Lines: 27000, RepeatedLines: 27000 - len(lines), Evenness: got.Evenness}
	if !reflect.DeepEqual(got, want) || got.Evenness.Suspect() {
		t.Errorf("the audit found %+v and %+v, want %+v and no suspicion", got, got.Evenness, want)
	}
}

func TestAuditNamesTheFirstFaultyCard(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=25", "--batch=3")
	first, original := f.rows(t, 1), must(os.ReadFile(f.path("batch-000002.csv")))(t)
	// A later fault must never hide an earlier one.
	f.rewrite(t, 3, nil)
	set := func(row, field int, text string) func([][]string) [][]string {
		return func(rows [][]string) [][]string { rows[row][field] = text; return rows }
	}
	for _, fault := range []struct {
		plant func(rows [][]string) [][]string
		want  string
	}{
		{func(rows [][]string) [][]string { return rows }, "batch-000003.csv:2: card 37: its row is missing"},
		{func(rows [][]string) [][]string { return copyCards(rows, first[6:12]) }, "batch-000002.csv:2: card 19: it repeats the 15 numbers of card 7"},
		{func(rows [][]string) [][]string { copyCards(rows[8:], first[:1]); return rows }, ":10: card 27: it repeats the 15 numbers of card 1"},
		{func(rows [][]string) [][]string { return slices.Delete(rows, 4, 5) }, ":6: card 23: the numbering is broken"},
		{func(rows [][]string) [][]string { return rows[:17] }, ":19: card 36: its row is missing"},
		{func(rows [][]string) [][]string { return append(rows, rows[0]) }, ":20: rows follow card 36"},
		{func(rows [][]string) [][]string { rows[1] = rows[1][:29]; return rows }, "card 20: it has 26 squares"},
		{func(rows [][]string) [][]string { rows[1] = append(rows[1], ""); return rows }, "card 20: it has 28 squares"},
		{set(7, 0, "4"), "card 26: the numbering is broken"},
		{set(7, 2, "BBBBBB"), "card 26: its numbers do not match its check code"},
		{set(7, 2, ""), "card 26: its check code is not 6 letters"},
		{set(7, 13, "91"), "card 26: r2c2 is neither blank nor a number"},
		{set(7, 13, "0"), "card 26: r2c2 is neither"},
		{set(7, 13, "1x"), "card 26: r2c2 is neither"},
	} {
		f.write(t, "batch-000002.csv", original)
		f.rewrite(t, 2, fault.plant(f.rows(t, 2)))
		_, err := auditFolders(t, f)
		wantError(t, err, fault.want)
	}
	must(0, os.Remove(f.path("batch-000002.csv")))(t)
	_, err := auditFolders(t, f)
	wantError(t, err, "batch-000002.csv: the file is missing")
}

func TestAuditFindsEveryChangedDigitOnItsOwnCard(t *testing.T) {
	t.Parallel()
	f := storeOrder(t, "--series=1")
	order := must(newStoredOrder(f.open(t)))(t)
	_, rows := cutLine(must(os.ReadFile(f.path("batch-000001.csv")))(t))
	for at, was := range rows {
		for digit := byte('0'); '0' <= was && was <= '9' && digit <= '9'; digit++ {
			changed := slices.Clone(rows)
			changed[at] = digit
			want := strings.Count(string(rows[:at]), "\n") + 1
			if _, fault := order.readSeries(changed, 1, make([]bingo.Face, 6)); (fault == nil) != (digit == was) || fault != nil && fault.card != want {
				t.Fatalf("%c for %c in card %d gives %v", digit, was, want, fault)
			}
		}
	}
}

func TestAuditAppliesTheOrdersRules(t *testing.T) {
	t.Parallel()
	spanish, uk := storeOrder(t, "--series=1"), storeOrder(t, "--series=1", "--rules=uk")
	must(auditFolders(t, uk))(t)
	spanish.rewrite(t, 1, uk.rows(t, 1))
	_, err := auditFolders(t, spanish)
	wantError(t, err, "card 1: ")
}

func TestOrdersAreAuditedTogether(t *testing.T) {
	t.Parallel()
	first := storeOrder(t, "--series=4")
	other := storeAs(t, func(o *jobs.Order) { o.Name, o.Seed = "other", "other" }, "--series=3", "--rules=uk")
	twin := storeAs(t, func(o *jobs.Order) { o.Name = "twin" }, "--series=2")
	if found := must(auditFolders(t, first, other))(t); found.Cards != 42 || found.Series != 7 {
		t.Errorf("the audit found %+v", found)
	}
	_, err := auditFolders(t, first, other, twin)
	wantError(t, err, twin.path("batch-000001.csv")+":2: card 1: it repeats the 15 numbers of card 1 of order friday", "--registry")
}

func TestARepeatedLineIsAFaultOnlyWhereItWasForbidden(t *testing.T) {
	t.Parallel()
	// Nothing drops duplicates here, and 500 series repeat some lines.
	must(auditFolders(t, storeOrder(t, "--series=500")))(t)
	_, err := auditFolders(t, storeOrder(t, "--series=500", "--unique=lines"))
	wantError(t, err, "repeats a line of card")
}

func TestAuditReportsUnevenNumbers(t *testing.T) {
	t.Parallel()
	f, p := storeOrder(t, "--series=300"), mustPlan(t, "--series=300")
	batch := makeBatch(t, p, 1)
	for _, item := range batch.Items {
		// Ball 7 goes to the top of every sheet.
		card := slices.Index(item, 7) / 15
		top := slices.Clone(item[:15])
		copy(item, item[15*card:][:15])
		copy(item[15*card:], top)
	}
	f.write(t, "batch-000001.csv", must(p.Encode(batch))(t))
	if evenness := must(auditFolders(t, f))(t).Evenness; !evenness.Suspect() {
		t.Errorf("the audit found %+v", evenness)
	}
}

func TestRanksNumberSetsWithoutGaps(t *testing.T) {
	next := choose[90][3]
	for a := bingo.Ball(1); a <= 90; a++ {
		for b := a + 1; b <= 90; b++ {
			for c := b + 1; c <= 90; c++ {
				if next--; (ballSet{}).with(a).with(b).with(c).rank(90) != next {
					t.Fatalf("%d, %d and %d do not have the rank %d", a, b, c, next)
				}
			}
		}
	}
}

func FuzzReadSeries(f *testing.F) {
	dir := storeOrder(f, "--series=1")
	order := must(newStoredOrder(dir.open(f)))(f)
	_, rows := cutLine(must(os.ReadFile(dir.path("batch-000001.csv")))(f))
	f.Add(rows)
	f.Fuzz(func(t *testing.T, text []byte) {
		series := make([]bingo.Face, 6)
		rest, fault := order.readSeries(text, 1, series)
		new(checkedBatch).addStripCard(&series[0].Squares)
		read, written := string(text[:len(text)-len(rest)]), ""
		for i := range series {
			written += string(order.csv.appendRow(nil, i+1, &series[i]))
		}
		if fault == nil && !slices.Equal(strings.Fields(read), strings.Fields(written)) {
			t.Errorf("%q is read as %q", read, written)
		}
	})
}

// BenchmarkAudit gives the CPU time for a default sheet if it runs on one core.
func BenchmarkAudit(b *testing.B) {
	const series = 50_000
	f := storeOrder(b, fmt.Sprint("--series=", series))
	for name, coverage := range map[string]orders.Coverage{"quick": orders.DataOnly, "full": orders.AllPages} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(Audit(b.Context(), []*orders.Order{f.open(b)}, coverage))(b)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*series), "µs/series")
		})
	}
}
