package pdfread

// A scanner splits PDF syntax into tokens.
type scanner struct {
	data []byte
	at   int
}

type byteClass uint8

const (
	regular byteClass = iota
	space
	delimiter
)

// classes leaves NUL regular. PDF counts it as a space, which would hide a block
// of zeros.
var classes = [256]byteClass{
	' ': space, '\n': space, '\r': space, '\t': space, '\f': space,
	'(': delimiter, ')': delimiter, '<': delimiter, '>': delimiter, '[': delimiter, ']': delimiter,
	'{': delimiter, '}': delimiter, '/': delimiter, '%': delimiter,
}

// skipSpace skips comments too.
func (s *scanner) skipSpace() {
	data, at := s.data, s.at
	for ; at < len(data); at++ {
		if data[at] == '%' {
			for at+1 < len(data) && data[at+1] != '\n' && data[at+1] != '\r' {
				at++
			}
		} else if classes[data[at]] != space {
			break
		}
	}
	s.at = at
}

// next returns the next token, or nil at the end. A string is one token.
func (s *scanner) next() object {
	s.skipSpace()
	data, start := s.data, s.at
	if start == len(data) {
		return nil
	}
	end := start + 1
	switch c := data[start]; {
	case classes[c] == regular || c == '/':
		end = endOfWord(data, end)
	case c == '(':
		end = endOfString(data, end)
	case (c == '<' || c == '>') && end < len(data) && data[end] == c:
		end++
	case c == '<':
		for end < len(data) && data[end-1] != '>' {
			end++
		}
	}
	s.at = end
	return data[start:end]
}

// endOfWord returns the index after an operator, a name or a number.
func endOfWord(data []byte, at int) int {
	for at < len(data) && classes[data[at]] == regular {
		at++
	}
	return at
}

// endOfString returns the index after the parenthesis that closes a string.
func endOfString(data []byte, at int) int {
	for depth := 1; at < len(data) && depth > 0; at++ {
		switch data[at] {
		case '\\':
			at++
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return min(at, len(data))
}

// value returns the next object: a token, a reference, or a whole array or
// dictionary. It returns nil at the end, or if the object is not closed.
func (s *scanner) value() object {
	token := s.next()
	start := s.at - len(token)
	if _, ok := token.integer(); ok {
		if ahead := *s; ahead.next().is("0") && ahead.next().is("R") {
			s.at = ahead.at
		}
		return s.data[start:s.at]
	}
	for depth := 0; token != nil; token = s.next() {
		switch string(token) {
		case "[", "<<":
			depth++
		case "]", ">>":
			depth--
		}
		if depth <= 0 {
			return s.data[start:s.at]
		}
	}
	return nil
}

// maxDigits keeps a number exact in a float64.
const maxDigits = 15

var powersOfTen = [maxDigits + 1]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// scanNumber reads the number at data[at:], and returns the index after it.
func scanNumber(data []byte, at int) (n float64, end int, ok bool) {
	sign := int64(1)
	if at < len(data) && data[at] == '-' {
		sign, at = -1, at+1
	}
	start, mantissa, decimals := at, int64(0), 0
	for ; at < len(data) && data[at]-'0' <= 9; at++ {
		mantissa = mantissa*10 + int64(data[at]-'0')
	}
	digits := at - start
	if at < len(data) && data[at] == '.' {
		for at++; at < len(data) && data[at]-'0' <= 9; at++ {
			mantissa = mantissa*10 + int64(data[at]-'0')
			decimals++
		}
	}
	if digits += decimals; digits == 0 || digits > maxDigits || at < len(data) && classes[data[at]] == regular {
		return 0, at, false
	}
	return float64(sign*mantissa) / powersOfTen[decimals], at, true
}
