package game

import (
	"slices"
	"testing"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// The collector gives a batch up after 32 top-ups that admit nothing, and rejects a
// top-up that is smaller than its batch.
func TestTwentyTopUpsOfferEverySetAndEachFillsItsBatch(t *testing.T) {
	for places, sets := range map[int]int{1: int(New(Options{Variant: bingo.Balls30}).Sets()), 3000: 10_000} {
		offered := make([]bool, sets)
		for topUp := 1; topUp <= 20 && slices.Contains(offered, false); topUp++ {
			count, next := sweep(Request{Seed: "sweep", Place: jobs.Place{Batch: 3, TopUp: topUp}, Count: places}, sets)
			if count < places {
				t.Fatalf("top-up %d has %d candidates for %d places", topUp, count, places)
			}
			for range count {
				offered[next()] = true
			}
		}
		if key := slices.Index(offered, false); key >= 0 {
			t.Errorf("a batch of %d is never offered set %d", places, key)
		}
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
