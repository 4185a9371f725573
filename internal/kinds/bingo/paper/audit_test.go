package paper_test

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/apptest"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/pkg/jobs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A folder holds a complete order.
type folder string

func complete(t *testing.T, args string) folder {
	return folder(apptest.Complete(t, t.TempDir(), new(bingo.Options), strings.Fields(args)...))
}

func (f folder) read(t *testing.T, name string) []byte {
	data, err := os.ReadFile(filepath.Join(string(f), name))
	must(t, err)
	return data
}

// with returns a copy of the order with one file replaced, and its checksum mended.
func (f folder) with(t *testing.T, name string, data []byte) folder {
	dir := filepath.Join(t.TempDir(), filepath.Base(string(f)))
	must(t, os.CopyFS(dir, os.DirFS(string(f))))
	var manifest jobs.Manifest
	must(t, json.Unmarshal(f.read(t, jobs.ManifestFile), &manifest))
	manifest.Files[slices.IndexFunc(manifest.Files, func(file jobs.File) bool { return file.Path == name })] = orders.ManifestEntry(name, data)
	mended, err := json.Marshal(manifest)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, jobs.ManifestFile), mended, 0o666))
	must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	return folder(dir)
}

func (f folder) audit(t *testing.T, coverage orders.Coverage) error {
	tirada := app.App{Kinds: kinds.All()}
	order, err := tirada.OpenOrder(t.Context(), string(f))
	must(t, err)
	audit, err := tirada.Audit(t.Context(), coverage, order)
	must(t, err)
	return errors.Join(audit.Faults...)
}

// wantFault wants a file to pass a quick audit, and to fail a full one as a pattern says.
func (f folder) wantFault(t *testing.T, name string, data []byte, pattern string) {
	t.Helper()
	spoilt := f.with(t, name, data)
	must(t, spoilt.audit(t, orders.DataOnly))
	if err := spoilt.audit(t, orders.AllPages); err == nil || !regexp.MustCompile(name+": .*"+pattern+".*producer retry").MatchString(err.Error()) {
		t.Errorf("got %v, want a fault in %s like %s", err, name, pattern)
	}
}

// retyped changes text in the streams of a file.
func retyped(t *testing.T, file []byte, old, replacement string) []byte {
	return pdftest.Edit(t, file, func(dictionary, data *string) {
		if !strings.Contains(*dictionary, "/Length1") { // a font
			*data = strings.Replace(*data, pdftest.Encoded(old), pdftest.Encoded(replacement), 1)
		}
	})
}

var (
	ballPattern = regexp.MustCompile(`\((\x00\d){2}\)`)
	barPattern  = regexp.MustCompile(`(\S+ ){4}re `)
)

func TestTheAuditRejectsWrongSheets(t *testing.T) {
	t.Parallel()
	const args, name = "--series=6 --batch=3 --barcode", "batch-000002.pdf"
	f := complete(t, args)
	must(t, f.audit(t, orders.AllPages))
	pdf := f.read(t, name)
	onSheet5 := func(change func(string) string) []byte { return pdftest.EditPage(t, pdf, 2, change) }
	replacing := func(old, replacement string) []byte {
		return onSheet5(func(page string) string { return strings.Replace(page, old, replacement, 1) })
	}
	var balls, bars, otherBars []string
	onSheet5(func(page string) string {
		balls, bars = ballPattern.FindAllString(page, -1), barPattern.FindAllString(page, -1)
		return ""
	})
	pdftest.EditPage(t, pdf, 1, func(page string) string { otherBars = barPattern.FindAllString(page, -1); return "" })
	zeroed := slices.Clone(pdf)
	clear(zeroed[strings.Index(string(pdf), "\n6 0 obj")+200:][:64])
	withoutPage := func(kid string) []byte {
		return pdftest.Edit(t, pdf, func(dictionary, _ *string) {
			if strings.Contains(*dictionary, "/Kids") {
				*dictionary = strings.NewReplacer("/Count 3", "/Count 2", kid, " ").Replace(strings.Replace(*dictionary, "[", "[ ", 1))
			}
		})
	}

	const sheet5 = `sheet 5 \(page 2\): `
	for fault, c := range map[string]struct {
		pdf  []byte
		want string
	}{
		"swapped files":  {f.read(t, "batch-000001.pdf"), `sheet 4 \(page 1\): the serial is "000001" and should be "000004"`},
		"another order":  {complete(t, args+" --rules=uk").read(t, name), `sheet 4 \(page 1\): `},
		"a zeroed block": {zeroed, sheet5 + "a stream is damaged"},
		"a missing page": {withoutPage(" 5 0 R "), "it has 2 pages and should have 3: " + sheet5 + "the serial"},
		"no last page":   {withoutPage(" 7 0 R "), `it has 2 pages and should have 3: sheet 6 \(page 3\)`},
		"a changed ball": {replacing(balls[0], balls[1]), sheet5 + `card 25: row 1, column \d is "\d\d" and should be "\d\d"`},
		"two numbers in each other's squares": {
			onSheet5(strings.NewReplacer(balls[0], balls[1], balls[1], balls[0]).Replace), sheet5 + `card 25: row 1, column \d is "\d\d"`,
		},
		"a wrong serial":      {replacing(pdftest.Encoded("000005"), pdftest.Encoded("000006")), sheet5 + `the serial is "000006" and should be "000005"`},
		"a wrong card number": {replacing(pdftest.Encoded("000027"), pdftest.Encoded("000028")), sheet5 + `card 27: the number is "000028"`},
		"a wrong barcode": {
			replacing(strings.Join(bars, ""), strings.Join(otherBars, "")), sheet5 + `card 25: the barcode is "000019-\w+" and should be "000025-\w+"`,
		},
		"no barcodes":        {replacing(strings.Join(bars, "")+"f", ""), sheet5 + "card 25: the barcode would not scan"},
		"white numbers":      {replacing("0 0 0 1 k", "0 0 0 0 k"), sheet5 + `"000005" is out of place, or would not print clearly`},
		"a patch over cards": {onSheet5(func(page string) string { return page + "0 0 0 0 k 50 -200 90 90 re f" }), sheet5 + "it has a shape"},
		"a shifted page":     {onSheet5(func(page string) string { return "1 0 0 1 99 0 cm " + page }), sheet5 + "a piece runs off the sheet"},
		"a shrunken page":    {onSheet5(func(page string) string { return ".5 0 0 .5 0 0 cm " + page }), sheet5 + "a piece is scaled"},
		"a page drawn twice": {onSheet5(func(page string) string { return "q " + page + " Q " + page }), sheet5 + "two pieces overlap"},
		"a blank page":       {onSheet5(func(string) string { return " " }), sheet5 + "it has 0 pieces and should have 1"},
	} {
		t.Run(fault, func(t *testing.T) { f.wantFault(t, name, c.pdf, c.want) })
	}
}

func TestTheAuditRejectsAWrongPackingList(t *testing.T) {
	t.Parallel()
	f := complete(t, "--series=7 --batch=3")
	pdf := f.read(t, bingo.PackingFile)
	f.wantFault(t, bingo.PackingFile, complete(t, "--series=7 --batch=4").read(t, bingo.PackingFile), "page 1: ")
	f.wantFault(t, bingo.PackingFile, pdftest.EditPage(t, pdf, 2, func(string) string { return " " }), "it has 3 rows and 0 labels for 3 files")
	for _, c := range []struct{ old, replacement, want string }{
		{"000001 – 000007", "000001 – 000006", `page 1: "Serials" is "000001 – 000006" and should be "000001 – 000007"`},
		{"printing: 0", "printing: 1", `"Uniqueness" should say ": 0."`},
		{"000004 – 000006", "000004 – 000007", `page 1: row 2 is "2 \| batch-000002.pdf \| 000004 – 000007`},
		{"Carton 3 of", "Carton 2 of", `page 2: label 3 should say "Carton 3 of 3"`},
		{"Series: 1", "Series: 3", "page 2: label 3"},
	} {
		f.wantFault(t, bingo.PackingFile, retyped(t, pdf, c.old, c.replacement), c.want)
	}
}
