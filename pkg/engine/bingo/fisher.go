package bingo

import (
	"fmt"
	"math/rand/v2"
)

// Rules say which layouts a card may have.
type Rules string

const (
	// Spanish rules allow no three squares in a line and no 2 × 2 block to be
	// all numbered or all blank.
	Spanish Rules = "spanish"
	// UK rules ask only for 1 to 3 numbers in each column.
	UK Rules = "uk"
)

// A Method is a way to find six layouts that make a series.
type Method string

const (
	// Exact makes every six different layouts that fit equally likely.
	Exact Method = "exact"
	// Pool searches small random pools of layouts. It is the traditional way,
	// slower than Exact and only close to uniform.
	Pool Method = "pool"
)

const maxPool = 100

// minPool keeps a search short. Six random UK layouts fit so seldom that
// smaller pools would take minutes for a thousand series.
var minPool = map[Rules]int{Spanish: CardsPerSeries, UK: 12}

// Options say which rules the cards obey, and how their layouts are chosen.
type Options struct {
	Rules  Rules  `json:"rules"`
	Method Method `json:"method"`
	// Pool is the number of layouts in a pool, from 6 (12 under UK rules) to 100,
	// and PerCatch the most series to keep from one. Only the method [Pool] reads
	// them.
	Pool     int `json:"pool,omitempty"`
	PerCatch int `json:"per_catch,omitempty"`
}

// An OptionError says which of the [Options] is wrong, and why.
type OptionError struct {
	// Option is the JSON key, with hyphens for underscores.
	Option string
	Err    error
}

func (e *OptionError) Error() string { return e.Option + ": " + e.Err.Error() }
func (e *OptionError) Unwrap() error { return e.Err }

// Validate returns an error if [NewFisher] would. The error starts with the
// option at fault, as in "per-catch: ". It builds no tables.
func (o Options) Validate() error {
	switch {
	case o.Rules != Spanish && o.Rules != UK:
		return &OptionError{"rules", fmt.Errorf("unknown value %.40q; use %s or %s", o.Rules, Spanish, UK)}
	case o.Method == Exact:
		return nil
	case o.Method != Pool:
		return &OptionError{"method", fmt.Errorf("unknown value %.40q; use %s or %s", o.Method, Exact, Pool)}
	case o.Pool < minPool[o.Rules] || o.Pool > maxPool:
		return &OptionError{"pool", fmt.Errorf("%d is out of range; use %d to %d layouts", o.Pool, minPool[o.Rules], maxPool)}
	case o.PerCatch < 1 || o.PerCatch > maxPool:
		return &OptionError{"per-catch", fmt.Errorf("%d is out of range; use 1 to %d series", o.PerCatch, maxPool)}
	}
	return nil
}

// A Fisher generates series from a random stream, without end. The same stream
// gives the same series on every machine. Cards may repeat by chance, about once
// in some millions of series; [Card.Key] finds them.
//
// A Fisher is not safe for concurrent use, but is cheap: all share their tables,
// which the first series builds.
type Fisher struct {
	random *rand.Rand
	sample func(*rand.Rand) layoutSet
}

// NewFisher returns a Fisher that draws from random.
func NewFisher(options Options, random *rand.Rand) (*Fisher, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	allowed, exact := spanishCatalogue, sampleSpanish
	if options.Rules == UK {
		allowed, exact = ukCatalogue, sampleUK
	}
	f := &Fisher{random: random, sample: exact}
	if options.Method == Pool {
		f.sample = (&poolSampler{catalogue: allowed(), size: options.Pool, perPool: options.PerCatch}).sample
	}
	return f, nil
}

// Next returns the next series. Its six layouts differ.
func (f *Fisher) Next() (series Series) {
	six := f.sample(f.random)
	for !six.distinct() {
		six = f.sample(f.random)
	}
	deal(six, f.random, &series)
	return series
}
