package options

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Range is the whole numbers from First to Last.
type Range struct{ First, Last int }

// A dash may have been through a word processor.
var dash = regexp.MustCompile(`\s*[-–]\s*`)

// UnmarshalText reads "120-140", or "7" for one number.
func (r *Range) UnmarshalText(text []byte) error {
	ends := dash.Split(string(text), 2)
	first, firstErr := ParseNumber(ends[0])
	last, lastErr := ParseNumber(ends[len(ends)-1])
	switch {
	case firstErr != nil || lastErr != nil || last < 0:
		return fmt.Errorf("%.40q is neither a number nor a range; write it as 7 or 120-140", text)
	case first > last:
		return fmt.Errorf("%d-%d runs backwards; write it as %[2]d-%[1]d", first, last)
	}
	*r = Range{first, last}
	return nil
}

// MarshalText reverses [Range.UnmarshalText].
func (r Range) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

func (r Range) String() string {
	if r.First == r.Last {
		return strconv.Itoa(r.First)
	}
	return fmt.Sprintf("%d-%d", r.First, r.Last)
}

// Len returns how many numbers the range has.
func (r Range) Len() int { return r.Last - r.First + 1 }

// Has reports whether n is in the range. A nil range has every number.
func (r *Range) Has(n int) bool { return r == nil || r.First <= n && n <= r.Last }

// ParseRanges reads a list such as "7,120-140" that is not empty.
func ParseRanges(text string) ([]Range, error) {
	parts := SplitList(dash.ReplaceAllString(text, "-"))
	if len(parts) == 0 {
		return nil, fmt.Errorf("%.20q names none; write them as 7,120-140", text)
	}
	ranges := make([]Range, len(parts))
	for i, part := range parts {
		if err := ranges[i].UnmarshalText([]byte(part)); err != nil {
			return nil, err
		}
	}
	return ranges, nil
}

// SplitList cuts a list of numbers as people type or paste it.
func SplitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}
