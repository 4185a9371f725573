package levels

import (
	"bytes"
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
)

func auditFiles(t *testing.T, files map[string][]byte) (Findings, error) {
	t.Helper()
	return auditWith(t, files, nil, orders.DataOnly)
}

func auditWith(t *testing.T, files map[string][]byte, inputs jobs.Inputs, coverage orders.Coverage) (Findings, error) {
	t.Helper()
	folder, err := store.Open(store.Config{Location: t.TempDir()})
	check(t, err)
	for name, data := range files {
		check(t, folder.Create(t.Context(), store.Key("night/"+name), data))
	}
	for _, data := range inputs {
		check(t, folder.Create(t.Context(), orders.InputKey(jobs.DigestOf(data)), data))
	}
	order, err := orders.Open(t.Context(), folder, "night")
	check(t, err)
	return Audit(t.Context(), []*orders.Order{order}, coverage)
}

func TestAuditFindsPlantedFaults(t *testing.T) {
	good := sweep(t, nil, "--range", "1-4", "--batch", "2")
	if findings, err := auditFiles(t, good.Files); err != nil || !cmp.Equal(findings, Findings{{Order: "night", Verdicts: Tally{mahjong.Solved: 4}, Replayed: 4}}) {
		t.Fatalf("%v: %v", findings, err)
	}
	second := jobs.BatchFile(2, dataExtension)
	third, fourth := string(good.items[2])+"\n", string(good.items[3])+"\n"
	for _, test := range []struct{ file, old, planted, want string }{
		{second, `"solution":[`, `"solution":[0,`, second + ":1: level 3: its solution is wrong"},
		{second, third, fourth, second + ":2: level 4: it is out of order"},
		{second, fourth, third, second + ":2: level 3: it is out of order"},
		{second, fourth, "", second + ": it has 1 levels and should have 2"},
		{second, fourth, "{", second + ":2: not a swept level"},
		{packFile, fourth, fourth + fourth, "pack.jsonl: it has more levels"},
		{tableFile, "\n2,solved", "\n2,invalid", `levels.csv: row 3, for level 2, has "invalid" as its verdict`},
		{tableFile, "\n2,", "\n9,,,,,,,,,,,\n2,", `levels.csv: row 3, for level 2, has "9" as its level`},
		{junitFile, "></testcase>", `><failure type="invalid"/></testcase>`, `junit.xml: <testcase name="level 1"> has a <failure>`},
		{jobs.ManifestFile, `"count":4`, `"count":2`, "manifest.json: 2 levels are not the range"},
		{jobs.ManifestFile, `"count":4`, `"count":4,"rejected":true`, "manifest.json: its outcome is not that of the levels"},
		{jobs.OrderFile, `"batch":2`, `"batch":0`, "order.json: --batch"},
	} {
		files := maps.Clone(good.Files)
		files[test.file] = bytes.Replace(files[test.file], []byte(test.old), []byte(test.planted), 1)
		if _, err := auditFiles(t, files); !strings.Contains(describe(err), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestAuditDoesNotPassARejectedSweep(t *testing.T) {
	findings, err := auditFiles(t, sweep(t, nil, "--pack", mixedPack(t)).Files)
	if findings[0].Verdicts.String() != "2 solved, 1 unsolvable, 2 invalid" || !strings.Contains(describe(err), ":3: level 3 is unsolvable") ||
		!strings.Contains(describe(err), "3 did not pass (levels 3-5)") {
		t.Errorf("%v: %v", findings, err)
	}
}
