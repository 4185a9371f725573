package orders_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

var shape = jobs.Shape{Sizes: []int{2}, Unit: "cards", DataExtension: "csv", PrintsBatches: true}

const dataFile, pdfFile = "batch-000001.csv", "batch-000001.pdf"

// files holds the content of an order's folder, by name.
type files map[string]string

func TestVerifyFindsEachPlantedFault(t *testing.T) {
	for name, c := range map[string]struct {
		plant func(files, *jobs.Manifest)
		want  []string
	}{
		"none":           {func(files, *jobs.Manifest) {}, nil},
		"a user's notes": {func(f files, _ *jobs.Manifest) { f["notes.txt"] = "x" }, nil},
		"missing":        {func(f files, _ *jobs.Manifest) { delete(f, dataFile) }, []string{dataFile + ": the file is missing"}},
		"shorter":        {func(f files, _ *jobs.Manifest) { f[dataFile] = "1" }, []string{"has 1 bytes and the manifest says 3"}},
		"changed":        {func(f files, _ *jobs.Manifest) { f[dataFile] = "1,3" }, []string{"does not match its checksum"}},
		"extra batch":    {func(f files, _ *jobs.Manifest) { f["batch-000002.pdf"] = "x" }, []string{"batch-000002.pdf: the manifest does not list"}},
		"another order":  {func(_ files, m *jobs.Manifest) { m.Order = "b" }, []string{`belongs to the "bingo" order "b"`}},
		"wrong count":    {func(_ files, m *jobs.Manifest) { m.Count = 1 }, []string{"it counts 1 cards and the order is for 2"}},
		"outside the folder": {func(_ files, m *jobs.Manifest) {
			m.Files = append(m.Files, jobs.File{Path: "../b/order.json"})
		}, []string{"not in the order's folder"}},
		"truncated, with a manifest to match": {func(f files, m *jobs.Manifest) {
			f[pdfFile] = "%PDF-1.3"
			m.Files[2] = orders.ManifestEntry(pdfFile, []byte(f[pdfFile]))
		}, []string{"the PDF is truncated"}},
		"missing, with a manifest to match": {func(f files, m *jobs.Manifest) {
			delete(f, pdfFile)
			m.Files = m.Files[:2]
		}, []string{pdfFile + ": the file is missing from the manifest"}},
	} {
		t.Run(name, func(t *testing.T) {
			folder := files{jobs.OrderFile: `{"format":1,"order":"a","kind":"bingo"}`, dataFile: "1,2", pdfFile: "%PDF-1.3\n%%EOF\n"}
			manifest := jobs.Manifest{Order: "a", Kind: "bingo", Count: 2}
			for _, name := range orders.FileNames(shape) {
				manifest.Files = append(manifest.Files, orders.ManifestEntry(name, []byte(folder[name])))
			}
			c.plant(folder, &manifest)

			s := newStore(t)
			for name, content := range folder {
				must(t, s.Create(t.Context(), orders.FileKey("a", name), []byte(content)))
			}
			order, err := orders.Open(t.Context(), s, "a")
			must(t, err)
			faults, err := order.Verify(t.Context(), manifest)
			must(t, err)
			faults = append(faults, order.VerifyShape(manifest, shape)...)
			if !slices.EqualFunc(faults, c.want, func(fault error, want string) bool { return strings.Contains(fault.Error(), want) }) {
				t.Errorf("got %q, want %q", faults, c.want)
			}
		})
	}
}
