package levels

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/engine/mahjong/gate"
)

const (
	// redealTries is how many deals are judged for one that has no finding.
	redealTries = 4
	// neighbourSearchLimit is how many levels on each side are judged to find a level's
	// neighbours, so that a pack in which nearly all fail is not judged in every job.
	neighbourSearchLimit = 200
)

// redealIfChosen returns a level's line after any new deal that the order asks for.
// Whether it is outlying, and how hard to make it, follow from its neighbours as they came.
func (p *plan) redealIfChosen(ctx context.Context, index int, old judged) (pack.Line, error) {
	solved := old.line.Verdict == mahjong.Solved
	chosen := p.Redeal.Levels.Has(old.Number) || p.Redeal.Failed && !solved || p.Redeal.OffTarget && solved && p.withTarget(old.line.Result).OffTarget()
	if mayBeOutlying := p.Redeal.Outlying && solved; !chosen && !mayBeOutlying {
		return old.line, nil
	}
	around, err := p.neighbourhoodOf(ctx, index, old.Target > 0)
	if err != nil || !chosen && len(around.strays(measuresOf(old.line), p.Stray)) == 0 {
		return old.line, err
	}

	// A solved level that was chosen for a finding gives way only to a better one.
	best, least := old.line, dealScore{findings: math.MaxInt}
	if solved && !p.Redeal.Levels.Has(old.Number) {
		least = p.scoreOf(old.line, around)
	}
	for c, try := old.candidate, 0; try < redealTries && least.findings > 0; try++ {
		if c, err = p.source.redeal(c, around.usualWinRate()); err != nil {
			return old.withRedealError(err), nil
		}
		dealt, err := p.judge(ctx, c)
		if err != nil {
			return pack.Line{}, err
		}
		isNew := !solved || dealt.line.BoardHash() != old.line.BoardHash()
		if m := p.scoreOf(dealt.line, around); dealt.line.Verdict == mahjong.Solved && isNew && m.isBetter(least) {
			best, least = dealt.line, m
			best.Redealt = true
		}
	}
	return best, nil
}

// A dealScore says how well a level suits its place. Lower is better.
type dealScore struct {
	findings int
	// miss is how far its win rate is from the one aimed at, in thousandths.
	miss int
}

func (m dealScore) isBetter(other dealScore) bool {
	return m.findings < other.findings || m.findings == other.findings && m.miss < other.miss
}

func (p *plan) scoreOf(line pack.Line, around neighbourhood) dealScore {
	result := p.withTarget(line.Result)
	m := dealScore{
		findings: len(around.strays(measuresOf(line), p.Stray)),
		miss:     thousandths(math.Abs(result.WinRate() - cmp.Or(result.Target, around.usualWinRate()))),
	}
	if result.OffTarget() {
		m.findings++
	}
	return m
}

// withRedealError returns the line of a level that cannot be dealt again, with the cause.
func (j judged) withRedealError(cause error) pack.Line {
	if j.line.Verdict == mahjong.Solved || errors.Is(cause, errMissing) {
		return j.line
	}
	line, why := j.line, j.lineOf(gate.Result{Reason: cause.Error()}).Reason
	if why == line.Reason {
		line.Reason += "; no deal can mend that"
	} else if longer := fmt.Sprintf("%s; no deal can mend it, since %s", line.Reason, why); len(longer) <= maxReasonBytes {
		line.Reason = longer
	}
	return line
}

// usualWinRate returns the median of the neighbours as a target, or 0 if there are none.
func (n neighbourhood) usualWinRate() float64 {
	wins := slices.Sorted(slices.Values(n.wins()))
	if len(wins) == 0 {
		return 0
	}
	return float64(max(wins[len(wins)/2], 1)) / gate.Plays
}

func (p *plan) neighbourhoodOf(ctx context.Context, index int, planned bool) (n neighbourhood, err error) {
	reach := neighbourReach
	if planned {
		reach = peerReach
	}
	if n.before, err = p.solvedFrom(ctx, index, -1, reach); err != nil {
		return n, err
	}
	slices.Reverse(n.before)
	n.after, err = p.solvedFrom(ctx, index, +1, reach)
	return n, err
}

// solvedFrom measures the nearest solved levels on one side of an index, as they came.
func (p *plan) solvedFrom(ctx context.Context, index, step, count int) (found []measures, _ error) {
	for distance := 1; distance <= neighbourSearchLimit && len(found) < count; distance++ {
		other := index + step*distance
		if numbers := p.source.numbers(); other < 0 || other >= len(numbers) || p.partedByRange(numbers[other-step], numbers[other]) {
			break
		}
		if p.measured[other].Load() == nil {
			if _, err := p.judgeAt(ctx, other); err != nil {
				return nil, err
			}
		}
		if m := *p.measured[other].Load(); m != (measures{}) {
			found = append(found, m)
		}
	}
	return found, nil
}
