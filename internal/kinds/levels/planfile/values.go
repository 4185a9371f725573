package planfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/userfile"
)

var (
	// twoEnds matches "1-10", "90% to 40%" and "90 → 40", and not a sign or an exponent.
	twoEnds = regexp.MustCompile(`(?i)^(.*?[\d%]) ?(?:->|=>|\.{2,3}|[-–—−…→]|to) ?(.+)$`)
	// date matches what a spreadsheet makes of 1-10 or 3-2000: 10-Jan, ene-10, 1/10/2026, 2026-01-10.
	date        = regexp.MustCompile(`^(?:\d{1,2}[-/. ]+\pL{3,9}\.?(?:[-/. ]+\d+)?|\pL{3,4}\.?[-/. ]+\d{1,4}|\d{1,2}/\d{1,4}|\d{1,4}[-/]\d{1,2}[-/]\d{1,4}\b.*|\d{1,2}\.\d{1,2}\.\d{2,4})$`)
	grouped     = regexp.MustCompile(`^[1-9]\d{0,2}(?:[,.' ]\d{3})+$`)
	decimal     = regexp.MustCompile(`^([-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?) ?(%?)$`)
	levelWord   = regexp.MustCompile(`(?i)^(?:levels? ?|#)`)
	plusOrMinus = regexp.MustCompile(`^(?:±|\+/?-) ?`)
	pointsWord  = regexp.MustCompile(`(?i) ?(?:points?|pts?|pp)$`)
)

// endsOf returns the two ends of a range or a ramp, or one value twice.
func endsOf(text string) [2]string {
	if match := twoEnds.FindStringSubmatch(text); match != nil {
		return [2]string(match[1:])
	}
	return [2]string{text, text}
}

// refuseDate returns an error for a range or a ramp that a spreadsheet has turned
// into a date. Which day and month were typed depends on the computer's region.
func refuseDate(c cell) error {
	if !c.isDate && !date.MatchString(c.text) {
		return nil
	}
	return c.errorf(`%.40q is a date, which is what a spreadsheet makes of a range such as 1-10; format the column as text and type it again, or write it as "1 to 10"`, c.text)
}

// parseWhole reads 1500, 1,500 or 1500.0.
func parseWhole(text string) (int, bool) {
	if grouped.MatchString(text) {
		text = strings.NewReplacer(",", "", ".", "", "'", "", " ", "").Replace(text)
	}
	n, whole := userfile.WholeNumber(strings.Replace(text, ",", ".", 1))
	return n, whole && n >= 0
}

func parseWholeEnds(c cell) (r ramp, ok bool) {
	ends := endsOf(c.text)
	from, fromOK := parseWhole(ends[0])
	to, toOK := parseWhole(ends[1])
	return ramp{from, to}, fromOK && toOK
}

func parseLevels(c cell) (options.Range, error) {
	if !c.filled() {
		return options.Range{}, c.errorf("the row has no level; give one such as 7, or a range such as 1-100")
	}
	ends, ok := parseWholeEnds(cell{text: levelWord.ReplaceAllString(c.text, "")})
	if err := refuseDate(c); err != nil && (c.isDate || !ok) {
		return options.Range{}, err
	}
	switch {
	case !ok:
		return options.Range{}, c.errorf("%.40q is neither a level nor a range; write it as 7 or 1-100, with a row for each", c.text)
	case ends.From > ends.To:
		return options.Range{}, c.errorf("%d-%d runs backwards; write it as %[2]d-%[1]d", ends.From, ends.To)
	case ends.To > pack.MaxNumber:
		return options.Range{}, c.errorf("%.40s goes past level %d, which is the last", c.text, pack.MaxNumber)
	}
	return options.Range{First: ends.From, Last: ends.To}, nil
}

// parseCounts reads a number of tiles or symbols, or a ramp of them. An empty cell
// gives zeros.
func parseCounts(c cell, limit options.Limit) (ramp, error) {
	if !c.filled() {
		return ramp{}, nil
	}
	if err := refuseDate(c); err != nil {
		return ramp{}, err
	}
	ends, ok := parseWholeEnds(c)
	if !ok || min(ends.From, ends.To) < limit.Min || max(ends.From, ends.To) > limit.Max {
		return ramp{}, c.errorf("%.40q is not a number of %s that a level can have; use %d to %d, or leave the cell empty", c.text, limit.Unit, limit.Min, limit.Max)
	}
	return ends, nil
}

// A figure is a number as it was written.
type figure struct {
	value     float64
	isPercent bool
}

func parseFigure(text string) (figure, bool) {
	match := decimal.FindStringSubmatch(text)
	if match == nil {
		return figure{}, false
	}
	value, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(match[1]), 64)
	return figure{value, match[2] != ""}, err == nil
}

// leastBarePercent is the least number without a sign that is a percentage. One
// between 1 and this is more likely a share that has gone past 100%.
const leastBarePercent = 2

func hasBarePercent(c cell) bool {
	ends := endsOf(c.text)
	return !strings.Contains(c.text, "%") && slices.ContainsFunc(ends[:], func(end string) bool {
		f, _ := parseFigure(end)
		return f.value >= leastBarePercent
	})
}

// A rateNotation reads the rates of one column: 35%, 0.35 or 35.
type rateNotation struct {
	column column
	// oneIsWhole says that a bare 1 can only mean 100% here.
	oneIsWhole bool
}

func (n rateNotation) parseRamp(c cell) (ramp, error) {
	if !c.filled() {
		return ramp{}, c.errorf("the row has no target; give one such as 35%%, or a ramp such as 90%%-40%%")
	}
	if err := refuseDate(c); err != nil {
		return ramp{}, err
	}
	ends := endsOf(c.text)
	from, err := n.parse(c, ends[0])
	if err != nil {
		return ramp{}, err
	}
	to, err := n.parse(c, ends[1])
	return ramp{int(from), int(to)}, err
}

// parse reads text that is all or part of a cell.
func (n rateNotation) parse(c cell, text string) (Rate, error) {
	f, ok := parseFigure(text)
	share := f.value
	if f.isPercent || f.value >= leastBarePercent {
		share /= 100
	}
	switch {
	case !ok:
		return 0, c.errorf("%.40q is not a %s; write it as 35%% or 0.35", c.text, n.column)
	case share > 1 && !f.isPercent && f.value < leastBarePercent:
		return 0, c.errorf("a %s of %.40s is more than 100%%; use 0%% to 100%%, and write the sign if you mean %.40s%%", n.column, text, text)
	case share < 0 || share > 1:
		return 0, c.errorf("a %s of %.40s is out of range; use 0%% to 100%%", n.column, text)
	case share == 1 && f.value == 1 && !n.oneIsWhole:
		return 0, c.errorf("a %s of %.40s may mean 1%% or 100%%; write it with the sign", n.column, text)
	case c.text == "0":
		return 0, c.errorf(`a %s of 0 may be the start of a decimal that its comma has split; write 0%% if you mean that, or put the number in quotes, as in "0,35"`, n.column)
	}
	return max(rateOf(share), leastRate), nil
}

func parseTolerance(c cell) (Rate, error) {
	if !c.filled() {
		return DefaultTolerance, nil
	}
	text := pointsWord.ReplaceAllString(plusOrMinus.ReplaceAllString(c.text, ""), "%")
	return rateNotation{column: toleranceColumn}.parse(c, text)
}
