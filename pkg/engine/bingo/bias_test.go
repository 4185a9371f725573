package bingo

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tirada/tirada/pkg/engine"
)

const samples = 40_000

// deviation returns how many standard deviations Pearson's chi-square lies above
// its mean, by Wilson and Hilferty's approximation. Cells that expect fewer than
// five are pooled.
func deviation[K comparable](observed map[K]int, chances map[K]float64) float64 {
	var total float64
	for _, count := range observed {
		total += float64(count)
	}
	var sum, cells, rareSeen, rareExpected float64
	add := func(seen, expected float64) {
		sum += (seen - expected) * (seen - expected) / expected
		cells++
	}
	for cell, chance := range chances {
		if seen, expected := float64(observed[cell]), chance*total; expected >= 5 {
			add(seen, expected)
		} else {
			rareSeen, rareExpected = rareSeen+seen, rareExpected+expected
		}
	}
	if rareExpected > 0 {
		add(rareSeen, rareExpected)
	}
	variance := 2 / (9 * (cells - 1))
	return (math.Cbrt(sum/(cells-1)) - 1 + variance) / math.Sqrt(variance)
}

// biased is the deviation that a fair sampler passes once in 30,000 seeds.
const biased = 4

// layoutChances works out how often each layout is a given card of a uniform
// layoutSet. It is the tables' slow twin: it adds up profiles forwards, in floating
// point, and joins the sums of two cards with those of three.
func layoutChances(c *catalogue) map[layout]float64 {
	addCard := func(sums map[profile]float64) map[profile]float64 {
		more := map[profile]float64{}
		for sum, ways := range sums {
			for _, g := range c.groups {
				more[sum+g.profile] += ways * float64(len(g.layouts))
			}
		}
		return more
	}
	two := addCard(addCard(map[profile]float64{0: 1}))
	three := addCard(two)
	ofLayout, ofProfile := map[layout]float64{}, map[profile]float64{}
	var total float64
	for _, g := range c.groups {
		for sum, ways := range two {
			ofProfile[g.profile] += float64(len(g.layouts)) * ways * three[seriesProfile-g.profile-sum]
		}
		total += ofProfile[g.profile]
	}
	for _, g := range c.groups {
		ofProfile[g.profile] /= total
		for _, l := range g.layouts {
			ofLayout[l] = ofProfile[g.profile] / float64(len(g.layouts))
		}
	}
	return ofLayout
}

// sampleGreedily is the tempting mistake: any layout that can still be completed
// is as likely as any other, however many completions it has.
func sampleGreedily(t *countTable) func(*rand.Rand) layoutSet {
	return func(random *rand.Rand) (six layoutSet) {
		s := t.start
		for card := range six {
			layouts, next := t.follow(s[random.IntN(len(s)-1)])
			six[card], s = layouts[random.IntN(len(layouts))], next
		}
		return six
	}
}

func TestSpanishLayoutsAreUnbiased(t *testing.T) {
	chances := layoutChances(spanishCatalogue())
	worst := func(sample func(*rand.Rand) layoutSet) (worst float64) {
		random := engine.Seed("layouts").Rand("test")
		var seen [CardsPerSeries]map[layout]int
		for card := range seen {
			seen[card] = map[layout]int{}
		}
		for range samples {
			for card, l := range sample(random) {
				seen[card][l]++
			}
		}
		for card := range seen {
			worst = max(worst, deviation(seen[card], chances))
		}
		return worst
	}
	if z := worst(sampleSpanish); z > biased {
		t.Errorf("exact fishing deviates by %.1f sigma", z)
	}
	if z := worst(sampleGreedily(spanishTable())); z <= biased {
		t.Errorf("the test misses greedy fishing, which deviates by only %.1f sigma", z)
	}
}

// The slow twin is too slow for UK rules. But the cards of a uniform set are
// interchangeable, and so are its rows and its seven middle columns, and the
// sampler builds none of that in: it treats each card and column differently.
func TestUKLayoutsAreUnbiased(t *testing.T) {
	type place struct{ card, column, row int }
	worst := func(sample func(*rand.Rand) layoutSet) float64 {
		random := engine.Seed("uk layouts").Rand("test")
		// Where the full columns and the lone numbers of the middle columns fall.
		full, lone := map[place]int{}, map[place]int{}
		fullChances, loneChances := map[place]float64{}, map[place]float64{}
		for range samples {
			for card, l := range sample(random) {
				for column := 1; column < Columns-1; column++ {
					switch squares := int(l >> (laneBits * column) & laneMask); squares {
					case 0b111:
						full[place{card, column, 0}]++
					case 0b001, 0b010, 0b100:
						lone[place{card, column, squares / 2}]++
					}
				}
			}
		}
		for i := range CardsPerSeries * 7 * Rows {
			fullChances[place{i / 21, 1 + i%7, 0}] = 1.0 / (CardsPerSeries * 7)
			loneChances[place{i / 21, 1 + i%7, i / 7 % Rows}] = 1.0 / (CardsPerSeries * 7 * Rows)
		}
		return max(deviation(full, fullChances), deviation(lone, loneChances))
	}
	if z := worst(sampleUK); z > biased {
		t.Errorf("exact fishing deviates by %.1f sigma", z)
	}
	if z := worst(sampleGreedily(ukTable())); z <= biased {
		t.Errorf("the test misses greedy fishing, which deviates by only %.1f sigma", z)
	}
}

// dealByRotation gives every ball an even chance of every card, yet deals a card
// neighbouring numbers.
func dealByRotation(six layoutSet, random *rand.Rand, series *Series) {
	*series = Series{}
	for column := range Columns {
		size := seriesProfile.count(column)
		next := random.IntN(size)
		for card, l := range six {
			var hand []Ball
			for range l.profile().count(column) {
				hand, next = append(hand, Ball(max(10*column, 1)+next%size)), next+1
			}
			slices.Sort(hand)
			for row := range Rows {
				if l&square(row, column) != 0 {
					series[card][row][column], hand = hand[0], hand[1:]
				}
			}
		}
	}
}

func TestNumbersAreUnbiased(t *testing.T) {
	six := sampleSpanish(engine.Seed("numbers").Rand("catch"))
	// Each card's hand in each column must be any set of its size equally often.
	worst := func(deal func(layoutSet, *rand.Rand, *Series)) (worst float64) {
		random := engine.Seed("numbers").Rand("test")
		dealt := make([]Series, samples/4)
		for i := range dealt {
			deal(six, random, &dealt[i])
		}
		for i := range CardsPerSeries * Columns {
			card, column := i/Columns, i%Columns
			seen := map[[2]Ball]int{}
			for _, series := range dealt {
				hand := []Ball{series[card][0][column], series[card][1][column], series[card][2][column]}
				slices.Sort(hand)
				seen[[2]Ball(hand[1:])]++
			}
			worst = max(worst, deviation(seen, handChances(column, six[card].profile().count(column))))
		}
		return worst
	}
	if z := worst(deal); z > biased {
		t.Errorf("dealing deviates by %.1f sigma", z)
	}
	if z := worst(dealByRotation); z <= biased {
		t.Errorf("the test misses dealing by rotation, which deviates by only %.1f sigma", z)
	}
}

// handChances gives every hand of one or two balls from a column an even chance.
func handChances(column, size int) map[[2]Ball]float64 {
	chances := map[[2]Ball]float64{}
	for high := Ball(1); high <= Balls; high++ {
		for low := range high {
			if high.column() == column && (size == 1 && low == Blank || size == 2 && low != Blank && low.column() == column) {
				chances[[2]Ball{low, high}] = 0
			}
		}
	}
	for hand := range chances {
		chances[hand] = 1 / float64(len(chances))
	}
	return chances
}

func TestShuffleGivesEveryOrderEqually(t *testing.T) {
	random := engine.Seed("shuffle").Rand("test")
	seen, chances := map[[5]uint8]int{}, map[[5]uint8]float64{}
	for range samples {
		owners := [5]uint8{0, 1, 2, 3, 4}
		shuffle(owners[:], random)
		seen[owners]++
		chances[owners] = 1.0 / 120
	}
	if z := deviation(seen, chances); len(seen) != 120 || z > biased {
		t.Errorf("%d of 120 orders, deviating by %.1f sigma", len(seen), z)
	}
}
