package bingo

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestEveryGameAndCutGetsExactlyItsCards(t *testing.T) {
	for args, want := range map[string][]int{
		"--cards=200": {34},
		"--series=5 --on=12 --batch=2 --paper=A3": {4, 1},
		"--series=3 --on=2 --games=2 --batch=14":  {4, 2},
		"--balls=75 --cards=100":                  {100},
		"--balls=80 --cards=7 --on=2 --games=3":   {21},
		"--balls=30 --cards=25 --on=4 --batch=3":  {12, 12, 1},
	} {
		p := mustPlan(t, strings.Fields(args)...)
		if got := p.Shape().Sizes; !slices.Equal(got, want) {
			t.Errorf("%s has batches of %d, want %d", args, got, want)
		}
		for i, size := range want {
			batch := makeBatch(t, p, i+1)
			decoded := must(p.Decode(batch, must(p.Encode(batch))(t)))(t)
			if batch.Count != size || !slices.EqualFunc(decoded, batch.Items, func(a, b jobs.Item) bool { return bytes.Equal(a, b) }) {
				t.Errorf("%s makes %d items for batch %d, want %d that survive their CSV file", args, batch.Count, i+1, size)
			}
		}
	}
	if got := mustPlan(t, "--cards=200").summary(); !strings.Contains(got, "204, rounded up from 200") {
		t.Errorf("the summary is %q", got)
	}
	if p := mustPlan(t, "--cards=600"); p.order.Engine != 1 || !bytes.Equal(p.order.Parameters, mustPlan(t, "--series=100").order.Parameters) {
		t.Errorf("whole series are stored as %s for engine %d", p.order.Parameters, p.order.Engine)
	}
}

func TestCountsAndRulesMustSuitTheGame(t *testing.T) {
	for args, want := range map[string]string{
		"":                                    "with --series or --cards",
		"--balls=75":                          "with --cards",
		"--balls=60 --cards=1":                "--balls: there is no game of 60 balls",
		"--balls=0 --cards=1":                 "--balls: there is no game of 0 balls",
		"--series=1 --cards=6":                "give one of the two",
		"--balls=75 --series=10":              "--series: only cards of 90 balls come in series",
		"--cards=0":                           "--cards: 0 is out of range",
		"--cards=60000001":                    "--cards: 60000001 is out of range",
		"--cards=6 --on=0":                    "--on: 0 is out of range",
		"--cards=6 --on=4":                    "--on: ",
		"--balls=30 --cards=1728001":          "only 1,728,000 different cards; order up to 1728000 cards",
		"--balls=30 --cards=900000 --games=2": "order up to 864000 cards of each of 2 games",
		"--balls=75 --cards=6 --unique=lines": "--unique: a column of 75 balls",
		"--balls=80 --cards=6 --rules=uk":     "--rules: it chooses the layouts of 90 balls",
		"--balls=80 --cards=6 --method=pool":  "--method: it chooses the layouts of 90 balls",
		"--cards=180001 --unique=lines":       "order up to 180000 cards",
	} {
		_, err := tryPlan(t, strings.Fields(args)...)
		wantError(t, err, want)
	}
}

func TestTheCollectorRefusesAWrongColumnGrid(t *testing.T) {
	p := mustPlan(t, "--balls=75", "--cards=1")
	good := makeBatch(t, p, 1).Items[0]
	repeated, shuffled := bytes.Clone(good), bytes.Clone(good)
	repeated[5], shuffled[0], shuffled[5] = good[0], good[5], good[0]
	for _, bad := range []jobs.Item{repeated, good[:23], makeBatch(t, mustPlan(t, "--balls=80", "--cards=1"), 1).Items[0]} {
		_, err := p.Check(jobs.Place{}, []jobs.Item{good, bad})
		wantError(t, err, "candidate 2")
	}
	if keys := must(p.Check(jobs.Place{}, []jobs.Item{good, shuffled}))(t); keys[0][0] != keys[1][0] {
		t.Errorf("one set of numbers has the keys %d", keys)
	}
}

func TestTheAuditFindsASetOfNumbersTwiceInAnyOrder(t *testing.T) {
	t.Parallel()
	var together []*orders.Order
	for balls, side := range map[string]int{"75": 5, "80": 4, "30": 3} {
		args := []string{"--balls=" + balls, "--cards=12"}
		together = append(together, storeOrder(t, args...).open(t))

		f, p := storeOrder(t, args...), mustPlan(t, args...)
		batch := makeBatch(t, p, 1)
		twin := bytes.Clone(batch.Items[2])
		twin[0], twin[side] = twin[side], twin[0]
		batch.Items[8] = twin
		f.write(t, "batch-000001.csv", must(p.Encode(batch))(t))
		_, err := auditFolders(t, f)
		wantError(t, err, ":10: card 9: it repeats the ", " numbers of card 3")

		twin[0], twin[1] = twin[1], twin[0]
		f.write(t, "batch-000001.csv", must(p.Encode(batch))(t))
		_, err = auditFolders(t, f)
		wantError(t, err, ":10: card 9: ", "is in column 1")
	}
	if found := must(Audit(t.Context(), together, orders.AllPages))(t); len(found) != 3 || found[0].Balls != 30 || found[2].Cards != 12 || found[1].Sheets != 2 {
		t.Errorf("the audit of three games found %+v", found)
	}
}

func TestTheAuditReportsSortedColumnsAsUneven(t *testing.T) {
	t.Parallel()
	f, p := storeOrder(t, "--balls=75", "--cards=1200"), mustPlan(t, "--balls=75", "--cards=1200")
	if evenness := must(auditFolders(t, f))(t).Evenness; evenness.Suspect() || evenness.Even != 1.0/15 {
		t.Errorf("the audit found %+v", evenness)
	}
	batch := makeBatch(t, p, 1)
	for _, item := range batch.Items {
		item[0], item[5] = min(item[0], item[5]), max(item[0], item[5])
	}
	f.write(t, "batch-000001.csv", must(p.Encode(batch))(t))
	if evenness := must(auditFolders(t, f))(t).Evenness; !evenness.Suspect() {
		t.Errorf("the audit found %+v", evenness)
	}
}
