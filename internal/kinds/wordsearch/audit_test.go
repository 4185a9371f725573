package wordsearch

import (
	"context"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
)

const soundBatch = `{"puzzle":1,"title":"List","grid":["NIÑOS","QQQQQ","NIÑOQ","QQQQQ"],"words":[` +
	`{"word":"niños","letters":"NIÑOS","row":1,"column":1,"direction":"E"},{"word":"niño","letters":"NIÑO","row":3,"column":1,"direction":"E"}]}
{"puzzle":2,"title":"List","grid":["NIÑOS","ZZZZZ","ZZZZZ","ZNIÑO"],"words":[` +
	`{"word":"niños","letters":"NIÑOS","row":1,"column":1,"direction":"E"},{"word":"niño","letters":"NIÑO","row":4,"column":2,"direction":"E"}]}
`

func audit(ctx context.Context, audited []*orders.Order) error {
	_, fault := Audit(ctx, audited, orders.DataOnly)
	return fault
}

func TestAuditFindsPlantedFaults(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "niños,niño", "blocked.txt": "ola"})
	order := orderOf(t, "list.txt --lang es --count 2 --size 5x4 --directions easy --blocklist blocked.txt --data-only")
	withBatch := func(batch string) []*orders.Order {
		return []*orders.Order{order.stored(t, map[string][]byte{firstBatch: []byte(batch)})}
	}
	must(t, audit(t.Context(), withBatch(soundBatch)))

	first, _, _ := strings.Cut(soundBatch, "\n")
	planted := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(soundBatch) }
	for batch, want := range map[string]string{
		planted(`"ZZZZZ","ZNIÑO"`, `"OÑINZ","ZNIÑO"`):      `jsonl:2: puzzle 2: "niño" occurs again at row 3, column 4, going W`,
		planted(`"ZZZZZ","ZZZZZ"`, `"ZZZLZ","ZZZAZ"`):      "blocked word starts at row 1, column 4, going S",
		planted(`"ZZZZZ","ZZZZZ"`, `"ZATUP","ZZZZZ"`):      "blocked word starts at row 2, column 5, going W",
		planted("ZNIÑO", "ZNINO"):                          `"niño" is not at row 4, column 2`,
		planted(`"row":3`, `"row":1`):                      `"niño" has no place of its own`,
		planted(`"E"}]`, `"W"}]`):                          "does not allow",
		planted(`"niño"`, `"niña"`):                        "word 2 is",
		planted(`"NIÑO"`, `"NI"`):                          "word 2 is",
		planted("NIÑOQ", "NIÑO"):                           "its grid is not 5 × 4",
		planted(`"puzzle":2`, `"puzzle":3`):                "numbered 3",
		planted("List", "Lost"):                            "titled",
		planted(`"E"},{`, `"E",`):                          "it has 1 word and should have 2",
		first + "\n":                                       "puzzle 2 is missing",
		first + "\n{":                                      "jsonl:2: puzzle 2: unexpected end",
		soundBatch + first:                                 "should end after 2 puzzles",
		first + "\n" + strings.Replace(first, "1", "2", 1): "repeats puzzle 1 of order test",
	} {
		wantError(t, audit(t.Context(), withBatch(batch)), want)
	}
	wantError(t, audit(t.Context(), append(withBatch(soundBatch), withBatch(soundBatch)...)), "repeats puzzle 1")
	wantError(t, audit(t.Context(), []*orders.Order{order.stored(t, nil)}), "the file is missing")

	order.inputs = nil
	if found, err := Audit(t.Context(), withBatch(soundBatch), orders.DataOnly); err != nil || found[0] != (OrderFindings{Order: "test", Puzzles: 2, Words: 4}) {
		t.Errorf("without the inputs the audit gives %+v and %v", found, err)
	}
	wantError(t, audit(t.Context(), withBatch(planted("ZNIÑO", "ZNINO"))), "is not at")
}

func FuzzAudit(f *testing.F) {
	inFolder(f, map[string]string{"list.txt": "niños,niño"})
	order := orderOf(f, "list.txt --lang es --size 5x4 --data-only")
	stored := order.stored(f, nil)
	first, _, _ := strings.Cut(soundBatch, "\n")
	f.Add([]byte(first))
	f.Fuzz(func(t *testing.T, line []byte) {
		a, err := newAuditor(t.Context(), stored, map[gridSum]origin{})
		must(t, err)
		if a.puzzles = 1; a.checkPuzzle(t.Context(), line, 0) == nil && a.answers != 2 {
			t.Errorf("%q passed with %d answers", line, a.answers)
		}
	})
}
