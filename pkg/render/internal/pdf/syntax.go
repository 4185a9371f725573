package pdf

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// AppendHundredths appends n/100 in its shortest form, and a space.
func AppendHundredths(b []byte, n int64) []byte {
	if n < 0 {
		b, n = append(b, '-'), -n
	}
	whole, fraction := n/100, byte(n%100)
	switch {
	case whole < 10:
		b = append(b, '0'+byte(whole))
	case whole < 100:
		b = append(b, '0'+byte(whole/10), '0'+byte(whole%10))
	case whole < 1000:
		b = append(b, '0'+byte(whole/100), '0'+byte(whole/10%10), '0'+byte(whole%10))
	default:
		b = strconv.AppendInt(b, whole, 10)
	}
	switch {
	case fraction == 0:
		return append(b, ' ')
	case fraction%10 == 0:
		return append(b, '.', '0'+fraction/10, ' ')
	default:
		return append(b, '.', '0'+fraction/10, '0'+fraction%10, ' ')
	}
}

// AppendEscaped appends one byte of a string in parentheses.
func AppendEscaped(b []byte, c byte) []byte {
	switch c {
	case '(', ')', '\\':
		return append(b, '\\', c)
	case '\r':
		return append(b, '\\', 'r')
	}
	return append(b, c)
}

// textString returns any text as a PDF string, in hexadecimal so that nothing
// in it is syntax, and cut well short of the limit on strings.
func textString(text string) []byte {
	const maxCharacters = 1000
	characters := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
	b := []byte("<FEFF")
	for _, unit := range utf16.Encode(characters[:min(len(characters), maxCharacters)]) {
		b = fmt.Appendf(b, "%04X", unit)
	}
	return append(b, '>')
}
