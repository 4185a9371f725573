package game

import (
	"testing"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// The collector gives a batch up after 32 top-ups that admit nothing.
func TestTwentyTopUpsOfferEverySetOnce(t *testing.T) {
	sets := int(New(Options{Variant: bingo.Balls30}).Sets())
	offered, total := make([]bool, sets), 0
	for topUp := 1; topUp <= 20; topUp++ {
		count, next := sweep(Request{Seed: "sweep", Place: jobs.Place{Batch: 3, TopUp: topUp}}, sets)
		for total += count; count > 0; count-- {
			key := next()
			if offered[key] {
				t.Fatalf("top-up %d offers %d again", topUp, key)
			}
			offered[key] = true
		}
	}
	if total != sets {
		t.Errorf("%d of %d sets were offered", total, sets)
	}
}

// A change to these changes the cards that a seed gives.
func TestSeedsKeepTheirCards(t *testing.T) {
	for variant, want := range map[bingo.Variant]jobs.Digest{75: "92773f305d53d671", 80: "ffeaa1a43b5a43cf", 30: "068e7a1cc64d8968"} {
		var all []byte
		for topUp := range 3 {
			count, appendNext, err := New(Options{Variant: variant}).Candidates(Request{
				Seed: "golden", Purpose: "bingo", Place: jobs.Place{Batch: 1, TopUp: topUp}, Count: 100, Full: 200,
			})
			if err != nil {
				t.Fatal(err)
			}
			for range count {
				all = appendNext(all)
			}
		}
		if got := jobs.DigestOf(all)[:16]; got != want {
			t.Errorf("%d balls give %s, want %s", variant, got, want)
		}
	}
}
