package wordsearch

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func TestNoWordComesAgainUntilAllAreUsed(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		list := make([]wordsearch.Word, rapid.IntRange(1, 40).Draw(r, "words"))
		uses := map[string]int{}
		for i := range list {
			list[i].Text = fmt.Sprint(i)
		}
		each, seed := rapid.IntRange(1, len(list)).Draw(r, "each"), rapid.Uint64().Draw(r, "seed")
		newDealer := func() *dealer {
			return &dealer{list: list, each: each, randomOf: func(cycle int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(cycle))) }}
		}
		for d, index := newDealer(), 0; index < 2*len(list); index++ {
			words := d.words(index)
			if len(slices.Compact(slices.Clone(words))) != each || !slices.Equal(words, newDealer().words(index)) {
				r.Fatalf("puzzle %d has %v, and %v if it is made alone", index, words, newDealer().words(index))
			}
			for _, word := range words {
				uses[word.Text]++
			}
			for _, word := range list {
				if rounds := (index + 1) * each / len(list); uses[word.Text] != rounds && uses[word.Text] != rounds+1 {
					r.Fatalf("after %d rounds the uses are %v", rounds, uses)
				}
			}
		}
	})
}

func TestUnderEvenPlacementAListDoesNotDependOnTheOthers(t *testing.T) {
	inFolder(t, map[string]string{"pets.txt": "cat,dog,guinea", "birds.txt": "wren,robin,owl,swift"})
	birds := func(args string) string {
		files := orderOf(t, args+" --count 3 --data-only").run(t)
		var grids []string
		for _, puzzle := range slices.Concat(recordsOf(t, files[firstBatch]), recordsOf(t, files["batch-000002.jsonl"])) {
			if puzzle.Title == "Birds" {
				grids = append(grids, puzzle.Grid...)
			}
		}
		return strings.Join(grids, " ")
	}
	for option, isIndependent := range map[string]bool{
		"": false, "--placement even": true, "--placement even --words-per-puzzle 3": true, "--shape egg": true, "--message Hello": true,
	} {
		if alone := birds("birds.txt " + option); alone == "" || (alone == birds("pets.txt birds.txt "+option)) != isIndependent {
			t.Errorf("%q: the puzzles should be independent: %t", option, isIndependent)
		}
	}
}

func TestOnlyNewOptionsChangeThePlacement(t *testing.T) {
	inFolder(t, petsList)
	for args, want := range map[string]bool{
		"": false, "--svg --lowercase": false, "--worksheet": true, "--kdp --count 20": true, "--worksheet --placement Dense": false,
	} {
		if got := orderOf(t, "pets.txt "+args).Even; got != want {
			t.Errorf("%q: even is %t", args, got)
		}
	}
}
