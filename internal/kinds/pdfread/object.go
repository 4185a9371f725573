package pdfread

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"iter"
)

// An object is the syntax of a PDF object, which is parsed only as far as it is
// used. A missing object is nil.
type object []byte

func (o object) is(token string) bool { return string(o) == token }

// integer returns a whole number that has no sign.
func (o object) integer() (n int, ok bool) {
	for _, c := range o {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + int(c-'0')
	}
	if len(o) == 0 || len(o) > maxDigits || n < 0 {
		return 0, false
	}
	return n, true
}

func (o object) number() (n float64, ok bool) {
	n, end, ok := scanNumber(o, 0)
	return n, ok && end == len(o)
}

// reference returns the number of the object that o refers to.
func (o object) reference() (number int, ok bool) {
	if len(o) == 0 || o[len(o)-1] != 'R' {
		return 0, false
	}
	s := scanner{data: o}
	return s.next().integer()
}

// inside returns what lies between two delimiters.
func (o object) inside(open, shut string) (inner []byte, ok bool) {
	if len(o) < len(open)+len(shut) || !o[:len(open)].is(open) || !o[len(o)-len(shut):].is(shut) {
		return nil, false
	}
	return o[len(open) : len(o)-len(shut)], true
}

// elements yields those of an array, and nothing for any other object.
func (o object) elements() iter.Seq[object] {
	return func(yield func(object) bool) {
		inner, _ := o.inside("[", "]")
		s := scanner{data: inner}
		for element := s.value(); element != nil; element = s.value() {
			if !yield(element) {
				return
			}
		}
	}
}

// entries yields the keys and values of a dictionary, and nothing for any other object.
func (o object) entries() iter.Seq2[object, object] {
	return func(yield func(key, value object) bool) {
		inner, _ := o.inside("<<", ">>")
		s := scanner{data: inner}
		for key := s.next(); key != nil; key = s.next() {
			if !yield(key, s.value()) {
				return
			}
		}
	}
}

// get returns a dictionary's value for a key such as "/Length".
func (o object) get(key string) (value object) {
	for k, v := range o.entries() {
		if k.is(key) {
			value = v
		}
	}
	return value
}

// fields says where the value of each key of a dictionary goes. A key that cannot
// change what prints has nil.
type fields map[string]*object

// decode stores a dictionary's values, and refuses any other key.
func (o object) decode(into fields) error {
	if _, ok := o.inside("<<", ">>"); !ok {
		return errors.New("a dictionary is missing")
	}
	for key, value := range o.entries() {
		field, known := into[string(key)]
		if !known {
			return unknownKey(key)
		}
		if field != nil {
			*field = value
		}
	}
	return nil
}

func unknownKey(key object) error {
	return fmt.Errorf("it has the key %.30q, which Tirada does not write", key)
}

// rect reads an array of four numbers.
func (o object) rect() (Rect, error) {
	var edges [4]float64
	inner, ok := o.inside("[", "]")
	s := scanner{data: inner}
	for i := 0; ok && i < len(edges); i++ {
		edges[i], ok = s.next().number()
	}
	if !ok || s.next() != nil {
		return Rect{}, fmt.Errorf("%.40q is not a rectangle", o)
	}
	return boundsOf(Point{edges[0], edges[1]}, Point{edges[2], edges[3]}), nil
}

// stringBytes returns the bytes that a string stands for. They may be part of o.
func (o object) stringBytes() (b []byte, ok bool) {
	if digits, ok := o.inside("<", ">"); ok {
		b, err := hex.AppendDecode(nil, digits)
		return b, err == nil
	}
	b, ok = o.inside("(", ")")
	for _, c := range b {
		if c == '\\' || c == '\r' {
			return unescape(b), true
		}
	}
	return b, ok
}

var escapes = [256]byte{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f'}

// unescape decodes the inside of a string in parentheses.
func unescape(text []byte) []byte {
	// Every kind of line break stands for a line feed.
	text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	b := text[:0]
	for i := 0; i < len(text); i++ {
		if text[i] != '\\' || i+1 == len(text) {
			b = append(b, text[i])
			continue
		}
		i++
		switch c := text[i]; {
		case c-'0' < 8:
			code := c - '0'
			for last := i + 2; i < last && i+1 < len(text) && text[i+1]-'0' < 8; i++ {
				code = code<<3 | (text[i+1] - '0')
			}
			b = append(b, code)
		case escapes[c] != 0:
			b = append(b, escapes[c])
		case c != '\n':
			b = append(b, c)
		}
	}
	return b
}
