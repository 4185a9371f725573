package wordlist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A number is what may count an item, such as "1. ", "2 " or "c) ".
type number struct {
	// typed is all of it, and value its digits or letters.
	typed, value string
	// sure is false for the forms that also start names: "7 Up", "E. coli".
	sure bool
}

var (
	sureNumber     = regexp.MustCompile(`^(?:[(\[]?(\d{1,4})(?:(?:\.-|\.?\)|[\]．、）]) ?|[.:] | [-–—] )|#(\d{1,4})\.? |\(?(\pL|[ivx]+|[IVX]+)\) ?)`)
	unspacedNumber = regexp.MustCompile(`^((\d{1,4})\.)\D`)
	doubtfulNumber = regexp.MustCompile(`^((\d{1,4})(?: |- ?)|(\pL|[ivx]+|[IVX]+)\. |([a-z]) ).`)
	// ordinalName matches what is a name if it stands alone: "1. FC Köln", "2. Weltkrieg".
	ordinalName = regexp.MustCompile(`^\d+\. ?\p{Lu}`)
)

func cutNumber(text string) (n number, rest string) {
	if m := sureNumber.FindStringSubmatch(text); m != nil && m[0] != text {
		n = number{m[0], m[1] + m[2] + m[3], true}
	} else if m := unspacedNumber.FindStringSubmatch(text); m != nil {
		n = number{m[1], m[2], true}
	} else if m := doubtfulNumber.FindStringSubmatch(text); m != nil {
		n = number{m[1], m[2] + m[3] + m[4], false}
	}
	return n, text[len(n.typed):]
}

func (n number) isFirst() bool {
	return slices.Contains([]string{"1", "a", "i", "а", "α"}, strings.ToLower(strings.TrimLeft(n.value, "0")))
}

var romanNumerals = strings.Fields("i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv xxvi xxvii xxviii xxix xxx")

// stepFrom returns how far n counts on from an earlier number, or 0 if they are of
// different sorts.
func (n number) stepFrom(earlier number) int {
	from, to := strings.ToLower(earlier.value), strings.ToLower(n.value)
	a, errFrom := strconv.Atoi(from)
	b, errTo := strconv.Atoi(to)
	i, j := slices.Index(romanNumerals, from), slices.Index(romanNumerals, to)
	switch x, y := []rune(from), []rune(to); {
	case errFrom == nil && errTo == nil:
		return b - a
	case i >= 0 && j > i:
		return j - i
	case errFrom != nil && errTo != nil && len(x) == 1 && len(y) == 1:
		return int(y[0] - x[0])
	}
	return 0
}

func (n number) isDigits() bool { return strings.ContainsAny(n.value, "0123456789") }

// settleNumbers drops the numbers that count a list's items, and gives the others
// back to their words, as in a lone "1. FC Köln".
func (r Reader) settleNumbers(lines []line) {
	var items []*item
	var places []Place
	for _, l := range lines {
		for i := range l.items {
			items, places = append(items, &l.items[i]), append(places, l.Place)
		}
	}
	numbered := r.markdown || isNumbered(items)
	var last number // that of the item before, if it was dropped
	warned := false
	for i, it := range items {
		n := it.number
		starts := i+1 < len(items) && items[i+1].number.stepFrom(n) == 1 && (n.isDigits() || n.isFirst() || items[i+1].number.sure)
		if n.sure && (numbered || !ordinalName.MatchString(n.typed+it.word)) || starts || n.stepFrom(last) == 1 || n.isDigits() && n.stepFrom(last) > 0 {
			// "2 turtle doves" and "B. Franklin" may be meant whole, but hardly "b. daisy".
			if !n.sure && !warned && n.value == strings.ToUpper(n.value) {
				r.warnf(places[i], "%.80q starts with %q, which was dropped as numbering, like others after it; to keep it, put the entry in double quotes", n.typed+it.word, strings.TrimSpace(n.typed))
				warned = true
			}
			it.marked, last = true, n
			continue
		}
		it.word, it.number, last = n.typed+it.word, number{}, number{}
	}
}

// isNumbered holds if the items have two different numbers, or most have one.
func isNumbered(items []*item) bool {
	values, count := map[string]bool{}, 0
	for _, it := range items {
		if it.number.sure {
			values[it.number.value], count = true, count+1
		}
	}
	return len(values) > 1 || count == len(items) || count > 2 && 2*count > len(items)
}
