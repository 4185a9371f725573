package pack

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/userfile"
)

// A rateForm is how surely a value is a rate. A studio's "target" may as well be a
// score or a number of stars.
type rateForm int

const (
	notARate    rateForm = iota // 5000, 1.4, "hard"
	blankRate                   // 0, null, ""
	sureRate                    // 0.35, "0,35", "35%"
	bareOne                     // 100% or 1%
	barePercent                 // 2 to 100
)

// readRate takes the notations of a plan, and returns a share from 0 to 1.
func readRate(value string) (float64, rateForm) {
	text := value
	if isString(value) {
		text = strings.TrimSpace(stringOf(value))
	}
	digits, isPercent := strings.CutSuffix(text, "%")
	n, isNumber := userfile.Decimal(strings.Replace(strings.TrimSpace(digits), ",", ".", 1))
	// As in a plan, 0% is the least rate, since a target of 0 is none.
	percent := max(math.Round(10*n), 1) / 1000
	switch {
	case text == "" || value == "null" || isNumber && n == 0 && !isPercent:
		return 0, blankRate
	case !isNumber || n < 0 || n > 100:
		return 0, notARate
	case isPercent:
		return percent, sureRate
	case n < 1:
		return n, sureRate
	case n == 1:
		return 1, bareOne
	case n >= 2:
		return percent, barePercent
	}
	return 0, notARate
}

// A statedRate is a level's value for "target" or "tolerance".
type statedRate struct {
	entry *Entry
	value string
	share float64
	form  rateForm
}

// A rateKey is what a whole pack has for one of those keys.
type rateKey struct {
	name   string
	stated []statedRate
	counts map[rateForm]int
	// overruled are the levels whose own rate differs from one that a sweep gave them.
	overruled []int
}

// settleRates decides once for the whole pack whether "target" and "tolerance" are
// rates or the studio's own. It returns, by key, what a warning should say of that.
func (p *Pack) settleRates() map[string]string {
	target, tolerance := rateKey{name: "target", counts: map[rateForm]int{}}, rateKey{name: "tolerance", counts: map[rateForm]int{}}
	for i, entry := range p.Entries {
		level := objectOf(entry.source)
		target.add(&p.Entries[i], level)
		tolerance.add(&p.Entries[i], level)
	}
	return map[string]string{
		target.name:    target.settle(target.holdsRates()),
		tolerance.name: tolerance.settle(tolerance.holdsRates() || target.counts[sureRate] > 0 && target.holdsRates()),
	}
}

func (k *rateKey) add(entry *Entry, level object) {
	value := level.get(k.name)
	share, form := readRate(value)
	switch sweeps := level.get(sweepPrefix + k.name); {
	case value == "":
	case sweeps != "":
		if followed, _ := readRate(sweeps); form == sureRate && followed != share {
			k.overruled = append(k.overruled, entry.Number)
		}
	case isShare(value) && wasSwept(level):
		k.counts[sureRate]++
	default:
		k.stated = append(k.stated, statedRate{entry, value, share, form})
		k.counts[form]++
	}
}

func (k *rateKey) holdsRates() bool {
	return k.counts[sureRate] > k.counts[notARate] || k.counts[notARate]+k.counts[barePercent] == 0
}

// settle gives levels the key by which a pack of objects tells the sweep's value
// from the studio's.
func (k *rateKey) settle(holdsRates bool) (remark string) {
	var unfollowed []int
	var example statedRate
	for _, s := range k.stated {
		follows := holdsRates && s.form != notARate && (s.form != bareOne || k.counts[barePercent] == 0)
		switch {
		case !follows:
			s.entry.implied = append(s.entry.implied, member{sweepPrefix + k.name, "null"})
		case s.form != blankRate && !isShare(s.value):
			s.entry.implied = append(s.entry.implied, member{sweepPrefix + k.name, strconv.FormatFloat(s.share, 'f', -1, 64)})
		}
		if !follows && s.form != blankRate {
			if unfollowed = append(unfollowed, s.entry.Number); example.entry == nil || isShare(example.value) && !isShare(s.value) {
				example = s
			}
		}
	}
	switch {
	case unfollowed == nil:
	case holdsRates:
		remark = fmt.Sprintf("; it is not followed in %s, since %s may not be a rate: write one as 0.35 or \"35%%\"", nameLevels(unfollowed), excerpt(example.value))
	default:
		remark = fmt.Sprintf("; with values such as %s it is not taken for a rate anywhere, so it is not followed in %s: write rates as 0.35 or \"35%%\"", excerpt(example.value), nameLevels(unfollowed))
	}
	if k.overruled != nil {
		remark += fmt.Sprintf("; the two differ in %s, and the sweep's is followed: remove it to have yours followed", nameLevels(k.overruled))
	}
	return remark
}

func nameLevels(numbers []int) string {
	var ranges []string
	for _, r := range options.RangesOf(numbers) {
		ranges = append(ranges, r.String())
	}
	return phrase.Noun(len(numbers), "level") + " " + firstFew(ranges)
}
