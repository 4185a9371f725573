package levels

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
	"github.com/tirada/tirada/pkg/engine/mahjong/replay"
	"github.com/tirada/tirada/pkg/jobs"
)

var errMissing = errors.New("it is missing from the pack")

// packed is a studio's own levels.
type packed struct {
	levelSpec
	pack   pack.Pack
	digest jobs.Digest
	// textBytes is the size of the text that the pack's entries point into.
	textBytes int
	// swept are the numbers that the order asks for. Some may have no entry.
	swept   []int
	entries map[int]*pack.Entry
	// symbols returns those that a new deal may use.
	symbols func() pack.Symbols
}

func newPacked(spec levelSpec, text []byte) (*packed, error) {
	switch {
	case len(text) > pack.MaxBytes:
		return nil, problem.Invalid("pack", "the pack is larger than %d MiB; split it", pack.MaxBytes>>20)
	case len(text) > maxPackBytesAsObjects && spec.PackFormat == objectsFormat:
		return nil, problem.Invalid("pack-format", "objects are written for a pack of up to %d MiB; split the pack, or use arrays", maxPackBytesAsObjects>>20)
	case spec.Box != (box.Size{}):
		return nil, problem.Invalid("box", "{pack} brings its own boards, so {box} would have no effect; use one of the two")
	}
	parsed, err := pack.Parse("pack", string(text), pack.Reading{Units: spec.Units, Keep: spec.extended})
	if err != nil {
		return nil, err
	}
	p := &packed{levelSpec: spec, pack: parsed, digest: jobs.DigestOf(text), textBytes: len(text), entries: make(map[int]*pack.Entry), symbols: sync.OnceValue(parsed.Symbols)}
	for i, entry := range parsed.Entries {
		if spec.asks(entry.Number) {
			p.entries[entry.Number] = &parsed.Entries[i]
		}
	}
	switch all := numbersIn(parsed).Span(); {
	case len(p.entries) == 0:
		return nil, fmt.Errorf("the pack has no level %s; its levels are within %s", spec.Range, all)
	case len(p.entries) > rangeLimit.Max:
		return nil, problem.Invalid("pack", "a sweep takes up to %d levels and these are %d; sweep the pack in parts with {range}", rangeLimit.Max, len(p.entries))
	case spec.Gaps && (spec.Range == nil || spec.Range.Len() > rangeLimit.Max):
		return nil, problem.Invalid("range", "the pack lacks levels of it, which would fail, and a sweep takes up to %d; its levels are within %s", rangeLimit.Max, all)
	case spec.Gaps:
		p.swept = spec.Range.Numbers()
	default:
		p.swept = slices.Sorted(maps.Keys(p.entries))
	}
	return p, nil
}

func numbersIn(p pack.Pack) options.Ranges {
	numbers := make([]int, len(p.Entries))
	for i, entry := range p.Entries {
		numbers[i] = entry.Number
	}
	return options.RangesOf(numbers)
}

func (p *packed) String() string    { return fmt.Sprintf("pack with SHA-256 %.12s", p.digest) }
func (p *packed) numbers() []int    { return p.swept }
func (p *packed) origin() pack.Pack { return p.pack }

func (p *packed) level(number int) (candidate, error) {
	return p.candidateOf(number, p.entries[number]), nil
}

func (p *packed) candidateOf(number int, entry *pack.Entry) candidate {
	if entry == nil {
		return candidate{Level: p.apply(mahjong.Level{Number: number}), fault: errMissing}
	}
	own, fault := entry.Level()
	level := p.apply(own)
	holdsUnder := func(rules mahjong.Rules) bool { return replay.Check(own.Board, own.Solution, rules) == nil }
	holdsUnderOthers := func(rules mahjong.Rules) bool { return rules != level.Rules && holdsUnder(rules) }
	// A solution for the pack's own rules is no claim about other rules.
	if fault == nil && own.Solution != nil && (holdsUnderOthers(own.Rules) || slices.ContainsFunc(p.pack.Rules, holdsUnderOthers)) && !holdsUnder(level.Rules) {
		level.Solution = nil
	}
	return candidate{level, fault, entry}
}

func (p *packed) redeal(old candidate, winRate float64) (candidate, error) {
	if old.entry == nil {
		return old, old.fault
	}
	goal := p.goalFor(old.Level)
	goal.Target = cmp.Or(goal.Target, winRate)
	entry, err := old.entry.Redeal(p.symbols(), func(level mahjong.Level, spare ...mahjong.Symbol) (mahjong.Level, error) {
		dealt, _, err := mahjong.NewGenerator(p.seed).Redeal(level, goal, spare...)
		return dealt, err
	})
	return p.candidateOf(old.Number, &entry), err
}

func (p *packed) checkMatches(line pack.Line) error {
	c := p.candidateOf(line.Number, p.entries[line.Number])
	if c.entry == nil && (len(line.Board) > 0 || line.Skeleton != "" || !line.Own.IsZero() || line.Redealt) {
		return errors.New("its board is not the pack's")
	}
	if c.entry != nil {
		if err := c.entry.Check(line, line.Redealt); err != nil {
			return err
		}
	}
	if err := checkTarget(line, c.Level); err != nil || line.Redealt {
		return err
	}
	switch fault := cmp.Or(c.fault, gate.Inspect(c.Level)); {
	case fault != nil && line.Verdict != mahjong.Invalid:
		return fmt.Errorf("it is called %s, but %w", line.Verdict, fault)
	case fault == nil && line.Verdict == mahjong.Invalid:
		return errors.New("it is called invalid, and nothing is wrong with it")
	case fault == nil && c.Solution != nil && !slices.Equal(c.Solution, line.Solution):
		return errors.New("its solution is not the pack's")
	}
	return nil
}
