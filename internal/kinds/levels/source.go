package levels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/jobs"
)

// A source has the levels of a sweep, in ascending order and indexed from 0.
type source interface {
	fmt.Stringer
	count() int
	number(index int) int
	// level returns an error, with what there is of the level, if it cannot be read.
	level(index int) (mahjong.Level, error)
	// checkMatches cheaply checks that a result is about the level at an index.
	checkMatches(index int, result gate.Result) error
}

func newSource(p parameters, seed engine.Seed, inputs jobs.Inputs) (source, error) {
	text, hasPack := inputs[packInput]
	data, hasSkeletons := inputs[skeletonsInput]
	switch {
	case hasPack && hasSkeletons:
		return nil, errPackAndLayouts
	case hasPack:
		return newPacked(p.Range, p.Gaps, text)
	case hasSkeletons:
		skeletons, err := decodeSkeletons(data)
		if err != nil {
			return nil, err
		}
		return newGenerated(p.Range, seed, skeletons)
	}
	return newGenerated(p.Range, seed, mahjong.Skeletons())
}

var errMissing = errors.New("it is missing from the pack")

// packed is a studio's own levels.
type packed struct {
	// numbers are those that are swept. Some may have no entry.
	numbers []int
	entries map[int]pack.Entry
	digest  jobs.Digest
}

func newPacked(levels *options.Range, withGaps bool, text []byte) (*packed, error) {
	if len(text) > pack.MaxBytes {
		return nil, problem.Invalid("pack", "the pack is larger than %d MiB; split it", pack.MaxBytes>>20)
	}
	parsed, err := pack.Parse("pack", string(text), pack.Reading{})
	if err != nil {
		return nil, err
	}
	entries := parsed.Entries
	slices.SortFunc(entries, func(a, b pack.Entry) int { return cmp.Compare(a.Number, b.Number) })
	all := options.Range{First: entries[0].Number, Last: entries[len(entries)-1].Number}
	entries = slices.DeleteFunc(entries, func(e pack.Entry) bool { return !levels.Has(e.Number) })
	switch {
	case len(entries) == 0:
		return nil, fmt.Errorf("the pack has no level %s; its levels are within %s", levels, all)
	case len(entries) > rangeLimit.Max:
		return nil, problem.Invalid("pack", "a sweep takes up to %d levels and these are %d; sweep the pack in parts with {range}", rangeLimit.Max, len(entries))
	case withGaps && (levels == nil || levels.Len() > rangeLimit.Max):
		return nil, problem.Invalid("range", "the pack lacks levels of it, which would fail, and a sweep takes up to %d; its levels are within %s", rangeLimit.Max, all)
	}
	p := &packed{entries: make(map[int]pack.Entry, len(entries)), digest: jobs.DigestOf(text)}
	for _, entry := range entries {
		p.numbers, p.entries[entry.Number] = append(p.numbers, entry.Number), entry
	}
	if withGaps {
		p.numbers = make([]int, levels.Len())
		for i := range p.numbers {
			p.numbers[i] = levels.First + i
		}
	}
	return p, nil
}

func (p *packed) String() string       { return fmt.Sprintf("pack with SHA-256 %.12s", p.digest) }
func (p *packed) count() int           { return len(p.numbers) }
func (p *packed) number(index int) int { return p.numbers[index] }

func (p *packed) level(index int) (mahjong.Level, error) {
	entry, found := p.entries[p.numbers[index]]
	if !found {
		return mahjong.Level{Number: p.numbers[index]}, errMissing
	}
	return entry.Level()
}

func (p *packed) checkMatches(index int, result gate.Result) error {
	level, fault := p.level(index)
	if fault == nil {
		fault = gate.Inspect(level)
	}
	switch {
	case !slices.Equal(level.Board, result.Board) || level.Skeleton != result.Skeleton:
		return errors.New("its board is not the pack's")
	case fault != nil && result.Verdict != mahjong.Invalid:
		return fmt.Errorf("it is called %s, but %w", result.Verdict, fault)
	case fault == nil && result.Verdict == mahjong.Invalid:
		return errors.New("it is called invalid, and nothing is wrong with it")
	case fault == nil && level.Solution != nil && !slices.Equal(level.Solution, result.Solution):
		return errors.New("its solution is not the pack's")
	}
	return nil
}

// generated is a range of levels from a seed.
type generated struct {
	levels    options.Range
	seed      engine.Seed
	skeletons []*mahjong.Skeleton
	generator *mahjong.Generator
}

func newGenerated(levels *options.Range, seed engine.Seed, skeletons []*mahjong.Skeleton) (*generated, error) {
	if levels == nil || levels.First < 1 {
		return nil, problem.Invalid("range", "generated levels count from 1; give levels such as 1-1500")
	}
	g := &generated{*levels, seed, skeletons, mahjong.NewGenerator(seed, skeletons...)}
	largest := slices.MaxFunc(skeletons, func(a, b *mahjong.Skeleton) int { return a.Len() - b.Len() })
	if most := min(rangeLimit.Max, maxTiles/largest.Len()); g.count() > most {
		return nil, problem.Invalid("range", "%s is %d levels, and with skeletons of %d tiles a sweep takes up to %d; sweep it in parts", levels, g.count(), largest.Len(), most)
	}
	return g, nil
}

func (g *generated) String() string {
	return fmt.Sprintf("%s, seed %q", phrase.Counted(len(g.skeletons), "skeleton"), g.seed)
}

func (g *generated) count() int           { return g.levels.Len() }
func (g *generated) number(index int) int { return g.levels.First + index }

func (g *generated) level(index int) (mahjong.Level, error) {
	return g.generator.Level(g.number(index)), nil
}

// spotCheckEvery says how many generated levels go by for each that is made
// again. Making them all would cost the collector as much as the workers.
const spotCheckEvery = 50

func (g *generated) checkMatches(index int, result gate.Result) error {
	isItsSkeleton := func(s *mahjong.Skeleton) bool {
		return s.Name() == result.Skeleton &&
			slices.EqualFunc(s.Positions(), result.Board, func(p mahjong.Position, t mahjong.Tile) bool { return p == t.Position })
	}
	switch {
	case result.Solution == nil:
		return errors.New("it has no solution, and every generated level has one")
	case !slices.ContainsFunc(g.skeletons, isItsSkeleton):
		return errors.New("its board is on none of the order's skeletons")
	case index%spotCheckEvery == 0 && !slices.Equal(g.generator.Level(result.Number).Board, result.Board):
		return errors.New("its board is not the one that the seed gives")
	}
	return nil
}
