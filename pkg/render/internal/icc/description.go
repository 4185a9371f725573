package icc

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

const maxNameLength = 80

// description returns the text of a desc tag: ASCII in version 2, and in version
// 4 the first of several translations in UTF-16.
func description(tag []byte) string {
	var text string
	switch {
	case len(tag) >= 12 && string(tag[:4]) == "desc":
		text = string(slice(tag, 12, min(uint32At(tag, 8), maxNameLength)))
	case len(tag) >= 28 && string(tag[:4]) == "mluc":
		encoded := slice(tag, uint32At(tag, 24), min(uint32At(tag, 20), 2*maxNameLength))
		units := make([]uint16, len(encoded)/2)
		for i := range units {
			units[i] = uint16(uint16At(encoded, 2*i))
		}
		text = string(utf16.Decode(units))
	}
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, text))
}
