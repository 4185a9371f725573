package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A failureFact is a level that stops the release, as junit.xml must word it.
type failureFact struct {
	level                  int
	cause, message, reason string
}

func (f *sweepFacts) passed() bool { return len(f.failures()) == 0 }

// failures are in order, and include the levels that are gone if changes fail the sweep.
func (f *sweepFacts) failures() (failures []failureFact) {
	changes := make(map[int]string)
	if f.isFatal("changed") {
		for _, change := range f.changes() {
			_, changes[change.level] = change.explain()
		}
	}
	byFinding := func(level int, cause, reason string) failureFact {
		return failureFact{level, cause, fmt.Sprintf("level %d fails on %s", level, reason), reason}
	}
	for _, l := range f.levels {
		if cause, reason := f.sayOf(l, changes[l.Number], true); l.failed() {
			failures = append(failures, failureFact{l.Number, string(l.Verdict), fmt.Sprintf("level %d is %s: %s", l.Number, l.Verdict, l.Reason), l.Reason})
		} else if cause != "" {
			failures = append(failures, byFinding(l.Number, cause, reason))
		}
		delete(changes, l.Number)
	}
	for gone, words := range changes {
		failures = append(failures, byFinding(gone, "changed", "changed: "+words))
	}
	slices.SortFunc(failures, func(a, b failureFact) int { return cmp.Compare(a.level, b.level) })
	return failures
}

func (f *sweepFacts) isFatal(finding string) bool {
	for _, fatal := range f.FailOn {
		if string(fatal) == finding {
			return true
		}
	}
	return false
}

// found returns the numbers of the levels with a finding, fatal or not.
func (f *sweepFacts) found(finding string) (numbers []int) {
	if finding == "changed" {
		for _, change := range f.changes() {
			numbers = append(numbers, change.level)
		}
	}
	for _, l := range f.levels {
		if finding == "duplicate" && l.duplicateOf != nil || finding == "off-target" && l.offTarget || finding == "outlying" && l.isOutlying() {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

// sayOf words either the level's findings that fail the sweep, or the others, and
// names the first.
func (f *sweepFacts) sayOf(l levelFacts, change string, fatal bool) (first, text string) {
	if !f.extended { // Its junit.xml tells only of outlying win rates.
		l.duplicateOf, l.offTarget, l.strays = nil, false, nil
	}
	var said []string
	say := func(finding, words string) {
		if words != "" && f.isFatal(finding) == fatal {
			first, said = cmp.Or(first, finding), append(said, finding+": "+words)
		}
	}
	miss := fmt.Sprintf("a win rate of %.3f for a target of %.3f", l.WinRate(), l.target)
	if l.duplicateOf != nil {
		say("duplicate", fmt.Sprint("the same board as level ", *l.duplicateOf))
	}
	if l.offTarget {
		say("off-target", miss)
	}
	say("changed", change)

	var strays []string
	if l.outlying && l.Target != 0 {
		strays = append(strays, miss)
	} else if l.outlying {
		strays = append(strays, fmt.Sprintf("a win rate of %.3f among neighbours of %.3f", l.WinRate(), l.neighbours))
	}
	for _, s := range l.strays {
		if noun := map[string]string{"moves": "moves", "three_slots": "three-slot moments"}[s.measure]; noun != "" {
			strays = append(strays, fmt.Sprintf("%.1f %s among neighbours of %.1f", s.value, noun, s.neighbours))
		}
	}
	say("outlying", strings.Join(strays, ", "))
	return first, strings.Join(said, "; ")
}
