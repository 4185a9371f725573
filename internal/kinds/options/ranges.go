package options

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// Ranges is a set of whole numbers, as ascending ranges with gaps between them.
// A set has one spelling, so an order resumes however its list is typed.
type Ranges []Range

// Union returns the numbers that are in any of the ranges.
func Union(ranges ...Range) (union Ranges) {
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b Range) int { return cmp.Compare(a.First, b.First) }) {
		if last := len(union) - 1; last >= 0 && r.First-1 <= union[last].Last {
			union[last].Last = max(union[last].Last, r.Last)
		} else {
			union = append(union, r)
		}
	}
	return union
}

// RangesOf returns the set of the given numbers.
func RangesOf(numbers []int) Ranges {
	ranges := make([]Range, len(numbers))
	for i, n := range numbers {
		ranges[i] = Range{n, n}
	}
	return Union(ranges...)
}

// groupedThousands finds what nobody would write as a list: 1-1,500 or 2,000.
var groupedThousands = regexp.MustCompile(`^\s*1\s*[-–]\s*1,\d{3}\s*$|\d,0\d\d\b`)

// UnmarshalText reads a list such as "7,120-140", in any order.
func (s *Ranges) UnmarshalText(text []byte) error {
	if groupedThousands.Match(text) {
		return fmt.Errorf("%.40q seems to have a comma inside a number, but a comma parts the list; write digits alone, as in 1-1500", text)
	}
	ranges, err := ParseRanges(string(text))
	*s = Union(ranges...)
	return err
}

// MarshalText reverses [Ranges.UnmarshalText].
func (s Ranges) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

func (s Ranges) String() string {
	parts := make([]string, len(s))
	for i, r := range s {
		parts[i] = r.String()
	}
	return strings.Join(parts, ",")
}

// Len returns how many numbers the set has.
func (s Ranges) Len() (n int) {
	for _, r := range s {
		n += r.Len()
	}
	return n
}

// Span returns the range from the least number of a set to its greatest. The set
// must not be empty.
func (s Ranges) Span() Range { return Range{s[0].First, s[len(s)-1].Last} }

// Has reports whether n is in the set.
func (s Ranges) Has(n int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].Last >= n })
	return i < len(s) && s[i].First <= n
}

// Numbers lists the set in ascending order.
func (s Ranges) Numbers() []int {
	numbers := make([]int, 0, s.Len())
	for _, r := range s {
		for offset := range r.Len() {
			numbers = append(numbers, r.First+offset)
		}
	}
	return numbers
}

// Without returns the numbers that are not in the other set.
func (s Ranges) Without(other Ranges) (rest Ranges) {
	for _, r := range s {
		for ; len(other) > 0 && other[0].First <= r.Last; other = other[1:] {
			if other[0].First > r.First {
				rest = append(rest, Range{r.First, other[0].First - 1})
			}
			r.First = max(r.First, other[0].Last+1)
			if other[0].Last > r.Last {
				break // It may reach into the next range too.
			}
		}
		if r.First <= r.Last {
			rest = append(rest, r)
		}
	}
	return rest
}
