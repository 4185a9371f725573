package sheets

import (
	"strconv"
)

// A numberFormat writes all the numbers of a run with equally many digits, and at
// least six, so that nobody takes one for a ball.
type numberFormat int

func numberFormatUpTo(last int) numberFormat { return numberFormat(max(6, len(strconv.Itoa(last)))) }

func (digits numberFormat) append(b []byte, n int) []byte {
	b = append(b, "0000000000000000000"[:digits]...)
	for at := len(b) - 1; n > 0; at, n = at-1, n/10 {
		b[at] += byte(n % 10)
	}
	return b
}

func (digits numberFormat) format(n int) string { return string(digits.append(nil, n)) }

func (digits numberFormat) formatRange(r Range) string {
	return digits.format(r.First) + " – " + digits.format(r.Last)
}
