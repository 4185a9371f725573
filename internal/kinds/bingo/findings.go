package bingo

import (
	"math"
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Findings are what an audit measured of bingo orders, game by game.
type Findings []GameFindings

// Kind names the kind that was audited.
func (Findings) Kind() jobs.KindName { return kindName }

// GameFindings are about all the orders of one game, taken together.
type GameFindings struct {
	Balls bingo.Variant `json:"balls"`
	// Series leaves out the cards of a perm that has none.
	Cards  int `json:"cards"`
	Series int `json:"series"`
	// Layouts counts the different ones. It and the lines are counted for 90 balls only.
	Layouts       int `json:"layouts"`
	Lines         int `json:"lines"`
	RepeatedLines int `json:"repeated_lines"`
	// Evenness is nil for fewer than [LeastSeriesForEvenness].
	Evenness *Evenness `json:"evenness,omitzero"`
	// Sheets counts those that were read back and compared with the cards.
	Sheets int `json:"sheets"`
	// Origins has the orders that did not make their own cards.
	Origins []Origin `json:"origins,omitzero"`
}

// An Origin says where an order's cards come from.
type Origin struct {
	Order jobs.Name `json:"order"`
	// ReissueOf is empty unless the order is a reissue. ComparedWith is then the
	// audited order with the same cards, if there is one. They are counted once.
	ReissueOf    jobs.Name `json:"reissue_of,omitzero"`
	ComparedWith jobs.Name `json:"compared_with,omitzero"`
	// Perm is the name of another maker's file, or empty.
	Perm string `json:"perm,omitzero"`
}

// Evenness says how evenly the balls fall on their places: the six cards of a
// 90-ball series, or the squares of a column.
type Evenness struct {
	// Even is the share of series that should have a given ball in a given place.
	// Least and Most are the extreme shares that do.
	Even  float64 `json:"even"`
	Least float64 `json:"least"`
	Most  float64 `json:"most"`
	// Deviations is how far the further of those is from Even.
	Deviations float64 `json:"deviations"`
}

// LeastSeriesForEvenness returns where a game's counts come close enough to a
// normal distribution.
func LeastSeriesForEvenness(v bingo.Variant) int {
	if v == bingo.Balls90 {
		return 200
	}
	return 1000
}

// Suspect reports whether chance is a poor explanation. It takes one of some
// hundreds of counts this far about once in 10,000 audits.
func (e Evenness) Suspect() bool { return e.Deviations > 5.5 }

func (c *ballCounts) evenness(v bingo.Variant, series int) *Evenness {
	if series < LeastSeriesForEvenness(v) {
		return nil
	}
	counts, even := c.possible(v)
	n, least, most := float64(series), float64(slices.Min(counts)), float64(slices.Max(counts))
	return &Evenness{Even: even, Least: least / n, Most: most / n, Deviations: max(most-n*even, n*even-least) / math.Sqrt(n*even*(1-even))}
}

// possible returns the counts of the balls in the places that the rules allow
// them, and the chance of each.
func (c *ballCounts) possible(v bingo.Variant) (counts []int, chance float64) {
	if v == bingo.Balls90 {
		for place := range bingo.CardsPerSeries {
			counts = append(counts, c[place][1:]...)
		}
		return counts, 1.0 / bingo.CardsPerSeries
	}
	span, squares := int(v)/v.Columns(), v.Rows()*v.Columns()
	for square := range squares {
		if !v.HasFreeCentre() || square != squares/2 {
			counts = append(counts, c[square][1+square%v.Columns()*span:][:span]...)
		}
	}
	return counts, 1 / float64(span)
}
