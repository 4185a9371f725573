package pack

import "fmt"

// matchCounts are the levels of a pack whose symbols can be read, and those of them
// whose symbols all come in pairs, and in triples.
type matchCounts struct{ levels, pairs, triples int }

func (c *matchCounts) add(tiles []rawTile) {
	counts := map[symbol]int{}
	for _, tile := range tiles {
		s, err := tile.symbol()
		if err != nil {
			return
		}
		counts[s]++
	}
	pairs, triples := 1, 1
	for _, count := range counts {
		if count%2 != 0 {
			pairs = 0
		}
		if count%3 != 0 {
			triples = 0
		}
	}
	c.levels, c.pairs, c.triples = c.levels+1, c.pairs+pairs, c.triples+triples
}

// OtherMatch returns the size of set that suits most levels, and more of them than
// match does, with the evidence in words. It returns 0 if there is none, or if the
// pack is not from [Read].
func (p Pack) OtherMatch(match int) (other int, evidence string) {
	other, suited, suitedNow := 3, p.matches.triples, p.matches.pairs
	if match == 3 {
		other, suited, suitedNow = 2, suitedNow, suited
	}
	if suited <= suitedNow || 2*suited <= p.matches.levels {
		return 0, ""
	}
	return other, fmt.Sprintf("the symbols of %d of %d levels come in sets of %d, and those of %d in sets of %d", suited, p.matches.levels, other, suitedNow, match)
}
