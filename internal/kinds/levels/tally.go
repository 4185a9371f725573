package levels

import (
	"fmt"
	"strings"

	"github.com/tirada/tirada/pkg/engine/mahjong"
)

var verdicts = []mahjong.Verdict{mahjong.Solved, mahjong.Unsolvable, mahjong.Undecided, mahjong.Invalid}

// A Tally counts verdicts.
type Tally map[mahjong.Verdict]int

// String returns such as "148 solved, 2 unsolvable".
func (t Tally) String() string {
	var parts []string
	for _, verdict := range verdicts {
		if t[verdict] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[verdict], verdict))
		}
	}
	return strings.Join(parts, ", ")
}

// Total returns the number of levels.
func (t Tally) Total() (total int) {
	for _, count := range t {
		total += count
	}
	return total
}
