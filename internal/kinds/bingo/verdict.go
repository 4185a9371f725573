package bingo

import (
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// prizes is indexed by the number of complete rows.
var prizes = [bingo.Rows + 1]string{"nothing", "line", "two lines", "full house"}

// Prize names what a number of complete rows wins.
func Prize(lines int) string { return prizes[lines] }

// A Verdict is the answer to a claim.
type Verdict struct {
	Card      int    `json:"card"`
	Lines     int    `json:"lines"`
	FullHouse bool   `json:"full_house"`
	Result    string `json:"result"`
	// Ball gave the result, and was call number Call of Calls. Both are 0 if the
	// card has nothing.
	Ball       bingo.Ball  `json:"ball"`
	Call       int         `json:"call"`
	Calls      int         `json:"calls"`
	OnLastBall bool        `json:"on_last_ball"`
	Wins       []bingo.Win `json:"wins"`
	// Missing has the card's numbers that were not called.
	Missing     []int      `json:"missing"`
	CodeChecked bool       `json:"code_checked"`
	Order       jobs.Name  `json:"order"`
	Series      int        `json:"series"`
	Serial      int        `json:"serial"`
	Game        int        `json:"game"`
	Rows        bingo.Card `json:"rows"`

	// InBook says that Serial is that of a book of several games.
	InBook bool `json:"-"`
}

func newVerdict(card *bingo.Card, claim parsedClaim) *Verdict {
	wins := card.Wins(claim.calls)
	v := &Verdict{
		Card: claim.card, Lines: len(wins), FullHouse: len(wins) == bingo.Rows, Result: prizes[len(wins)],
		Calls: len(claim.calls), Wins: append([]bingo.Win{}, wins...), Missing: []int{},
		CodeChecked: len(claim.codes) > 0, Rows: *card,
	}
	if len(wins) > 0 {
		best := wins[len(wins)-1]
		v.Ball, v.Call, v.OnLastBall = best.Ball, best.Call, best.Call == v.Calls
	}
	for _, row := range card {
		for _, ball := range row {
			if ball != bingo.Blank && !slices.Contains(claim.calls, ball) {
				v.Missing = append(v.Missing, int(ball))
			}
		}
	}
	slices.Sort(v.Missing)
	return v
}
