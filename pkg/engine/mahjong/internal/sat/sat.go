// Package sat is the bookkeeping of a search that learns from its conflicts:
// clauses, unit propagation and backjumping. The caller makes the decisions, and
// may bring conflicts of its own, which a stand-alone solver would not allow.
package sat

import "slices"

// A Variable counts from 0.
type Variable int32

// A Literal says that a variable is true, or that it is false.
type Literal int32

// True returns the literal that holds when v is true.
func (v Variable) True() Literal { return Literal(2 * v) }

// False returns the literal that holds when v is false.
func (v Variable) False() Literal { return Literal(2*v + 1) }

// Variable returns the variable that l is about.
func (l Literal) Variable() Variable { return Variable(l >> 1) }

func (l Literal) not() Literal { return l ^ 1 }

// A Clause asks that at least one of its literals holds. The first two are the
// watched ones, so the search reorders it.
type Clause []Literal

// A Search holds clauses and a partial assignment.
type Search struct {
	holds []bool // by literal
	// trail lists the literals that hold, oldest first. Each decision starts a
	// level in it, and the first propagated have had their consequences drawn.
	trail      []Literal
	decisions  []int
	propagated int
	variables  []variable
	// watchers lists, for each literal, the clauses to visit when it fails.
	watchers [][]Clause
	given    []Clause
	learned  []Clause
	bump     uint64
}

type variable struct {
	level    int
	reason   Clause
	activity uint64
	seen     bool
}

// New returns a search over variables and clauses, which it keeps. Each clause
// has two literals or more.
func New(variables int, clauses []Clause) *Search {
	s := &Search{
		holds:     make([]bool, 2*variables),
		variables: make([]variable, variables),
		watchers:  make([][]Clause, 2*variables),
		given:     clauses,
		bump:      firstBump,
	}
	for _, c := range clauses {
		s.watch(c)
	}
	return s
}

// Holds reports whether a literal is known to hold.
func (s *Search) Holds(l Literal) bool { return s.holds[l] }

// Open reports whether a variable has no value yet.
func (s *Search) Open(v Variable) bool { return !s.holds[v.True()] && !s.holds[v.False()] }

// Assumed returns the literals that hold only because of decisions, oldest
// first. The result is valid until the search next changes.
func (s *Search) Assumed() []Literal {
	if len(s.decisions) == 0 {
		return nil
	}
	return s.trail[s.decisions[0]:]
}

// Activity is higher for a variable that took part in more recent conflicts.
func (s *Search) Activity(v Variable) uint64 { return s.variables[v].activity }

// Decide assumes a literal whose variable is open.
func (s *Search) Decide(l Literal) {
	s.decisions = append(s.decisions, len(s.trail))
	s.assign(l, nil)
}

// Propagate draws the consequences of the clauses. It returns one that has
// failed, or nil.
func (s *Search) Propagate() Clause {
	for ; s.propagated < len(s.trail); s.propagated++ {
		failed := s.trail[s.propagated].not()
		watchers := s.watchers[failed]
		kept := watchers[:0]
		for i, c := range watchers {
			if c[0] == failed {
				c[0], c[1] = c[1], c[0]
			}
			if !s.holds[c[0]] && s.rewatch(c) {
				continue
			}
			kept = append(kept, c)
			if s.holds[c[0].not()] {
				s.watchers[failed] = append(kept, watchers[i+1:]...)
				return c
			}
			if !s.holds[c[0]] {
				s.assign(c[0], c)
			}
		}
		s.watchers[failed] = kept
	}
	return nil
}

// rewatch replaces a clause's second literal with one that has not failed.
func (s *Search) rewatch(c Clause) bool {
	for i := 2; i < len(c); i++ {
		if !s.holds[c[i].not()] {
			c[1], c[i] = c[i], c[1]
			s.watchers[c[1]] = append(s.watchers[c[1]], c)
			return true
		}
	}
	return false
}

// Restart drops every decision and keeps what was learned, or the shorter half
// of it once there is so much that it slows the search.
func (s *Search) Restart() {
	const maxLearned = 6000
	s.backjump(0)
	if len(s.learned) <= maxLearned {
		return
	}
	slices.SortStableFunc(s.learned, func(a, b Clause) int { return len(a) - len(b) })
	s.learned = slices.Delete(s.learned, maxLearned/2, len(s.learned))
	clear(s.watchers)
	for _, c := range slices.Concat(s.given, s.learned) {
		s.watch(c)
	}
}

func (s *Search) watch(c Clause) {
	s.watchers[c[0]] = append(s.watchers[c[0]], c)
	s.watchers[c[1]] = append(s.watchers[c[1]], c)
}

func (s *Search) assign(l Literal, reason Clause) {
	v := &s.variables[l.Variable()]
	v.level, v.reason = len(s.decisions), reason
	s.holds[l] = true
	s.trail = append(s.trail, l)
}

func (s *Search) backjump(level int) {
	if level >= len(s.decisions) {
		return
	}
	keep := s.decisions[level]
	for _, l := range s.trail[keep:] {
		s.holds[l] = false
	}
	s.trail, s.decisions, s.propagated = s.trail[:keep], s.decisions[:level], keep
}

// Activities are integers, so that a search goes the same way on every machine.
const (
	firstBump = 1 << 10
	lastBump  = 1 << 50
)

// Learn takes a clause whose literals have all failed, works out which decisions
// are to blame, and jumps back to where one of them can be reversed. It reports
// false if none is, which means that there is no solution.
func (s *Search) Learn(conflict Clause) bool {
	level := 0
	for _, l := range conflict {
		level = max(level, s.variables[l.Variable()].level)
	}
	if level == 0 {
		return false
	}
	s.backjump(level)
	learned := s.analyse(conflict)

	level = 0
	for i := 1; i < len(learned); i++ {
		if at := s.variables[learned[i].Variable()].level; at > level {
			level = at
			learned[1], learned[i] = learned[i], learned[1]
		}
	}
	s.backjump(level)
	if len(learned) > 1 {
		s.learned = append(s.learned, learned)
		s.watch(learned)
	}
	s.assign(learned[0], learned)
	s.decayActivity()
	return true
}

// analyse replaces the literals of the last level with their reasons until one
// is left, and returns the clause with that one first.
func (s *Search) analyse(conflict Clause) Clause {
	learned := make(Clause, 1, len(conflict)+1)
	pending, next := 0, len(s.trail)
	for causes := conflict; ; {
		for _, l := range causes {
			v := &s.variables[l.Variable()]
			if v.seen || v.level == 0 {
				continue
			}
			v.seen = true
			v.activity += s.bump
			if v.level == len(s.decisions) {
				pending++
			} else {
				learned = append(learned, l)
			}
		}
		for next--; !s.variables[s.trail[next].Variable()].seen; {
			next--
		}
		v := &s.variables[s.trail[next].Variable()]
		v.seen = false
		if pending--; pending == 0 {
			learned[0] = s.trail[next].not()
			return s.shorten(learned)
		}
		causes = v.reason[1:]
	}
}

// shorten drops the literals that follow from others in a learned clause, and
// clears the marks that analyse left.
func (s *Search) shorten(learned Clause) Clause {
	isNew := func(l Literal) bool {
		v := &s.variables[l.Variable()]
		return !v.seen && v.level > 0
	}
	short := append(make(Clause, 0, len(learned)), learned[0])
	for _, l := range learned[1:] {
		if reason := s.variables[l.Variable()].reason; reason == nil || slices.ContainsFunc(reason[1:], isNew) {
			short = append(short, l)
		}
	}
	for _, l := range learned {
		s.variables[l.Variable()].seen = false
	}
	return short
}

// decayActivity makes later conflicts count for more than earlier ones.
func (s *Search) decayActivity() {
	if s.bump += s.bump / 16; s.bump < lastBump {
		return
	}
	s.bump /= lastBump / firstBump
	for i := range s.variables {
		s.variables[i].activity /= lastBump / firstBump
	}
}
