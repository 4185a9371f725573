package bingo

import (
	"math"
	"slices"

	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// Findings are what an audit measured of bingo orders, taken together.
type Findings struct {
	Cards, Series int
	// Layouts counts the different ones.
	Layouts              int
	Lines, RepeatedLines int
	// Evenness is nil for fewer than [LeastSeriesForEvenness].
	Evenness *Evenness
	// Sheets counts those that were read back and compared with the cards.
	Sheets int
}

// Kind names the kind that was audited.
func (Findings) Kind() jobs.KindName { return kindName }

// Evenness says how evenly the balls fall on the six cards of a series. Their
// totals would show nothing, since every series has each ball once.
type Evenness struct {
	// Least and Most are the extreme shares of series that have one ball on one card.
	Least, Most float64
	// Deviations is how far the further of those is from [EvenShare].
	Deviations float64
}

const (
	// EvenShare is the share of series that should have a given ball on a given card.
	EvenShare = 1.0 / bingo.CardsPerSeries
	// LeastSeriesForEvenness is where counts come close enough to a normal distribution.
	LeastSeriesForEvenness = 200
)

// Suspect reports whether chance is a poor explanation. It takes one of the 540
// counts this far about once in 10,000 audits.
func (e Evenness) Suspect() bool { return e.Deviations > 5.5 }

func (c *ballCounts) evenness() *Evenness {
	series, least, most := 0, math.MaxInt, 0
	for place := range c {
		series += c[place][1]
		least, most = min(least, slices.Min(c[place][1:])), max(most, slices.Max(c[place][1:]))
	}
	if series < LeastSeriesForEvenness {
		return nil
	}
	n := float64(series)
	furthest := max(float64(most)-n*EvenShare, n*EvenShare-float64(least))
	return &Evenness{Least: float64(least) / n, Most: float64(most) / n, Deviations: furthest / math.Sqrt(n*EvenShare*(1-EvenShare))}
}
