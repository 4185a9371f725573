package pdfimport

import (
	"bytes"
	"cmp"
	"strconv"
)

// fullNames expands the abbreviations of an inline image's keys and values.
var fullNames = map[string]string{
	"W": "Width", "H": "Height", "BPC": "BitsPerComponent", "CS": "ColorSpace", "F": "Filter",
	"G": "DeviceGray", "RGB": "DeviceRGB", "CMYK": "DeviceCMYK", "I": "Indexed",
	"A85": "ASCII85Decode", "AHx": "ASCIIHexDecode", "LZW": "LZWDecode",
}

func fullName(t token) string { return cmp.Or(fullNames[t.name()], t.name()) }

// inlineImage reads from after BI to after EI.
func (s *contentScanner) inlineImage() {
	entries := s.inlineEntries()
	number := func(key string) int {
		if len(entries[key]) == 0 {
			return 1
		}
		n, _ := strconv.ParseUint(string(entries[key][0]), 10, 16) // 0 only widens the search for the end
		return int(n)
	}
	components := 1
	for i, t := range entries["ColorSpace"] {
		switch name := fullName(t); name {
		case "Indexed":
		case "CalRGB", "CalGray", "Lab":
			s.breaches[managedSpaces[name]] = true
		default:
			if s.useColourSpace(name); i == 0 {
				components = cmp.Or(map[string]int{"DeviceRGB": 3, "DeviceCMYK": 4}[name], 1)
			}
		}
	}
	for _, t := range entries["Filter"] {
		s.inspectName(fullName(t))
	}
	bits := number("BitsPerComponent")
	if bits == 16 {
		s.breaches[DeepImages] = true
	}
	// The data has no stated length, so its end is sought from the earliest place possible.
	data, least := s.tokens.data[s.tokens.at:], 0
	switch filters := entries["Filter"]; {
	case len(filters) == 0:
		least = int(min(int64(len(data)), (int64(number("Width"))*int64(components*bits)+7)/8*int64(number("Height"))))
	case fullName(filters[0]) == "ASCII85Decode":
		least = max(0, bytes.Index(data, []byte("~>")))
	}
	s.tokens.at += least
	s.tokens.skipImageData()
}

// inlineEntries returns the tokens of each entry's value, up to ID. Of an array or
// a dictionary it gives the first few tokens at the top level.
func (s *contentScanner) inlineEntries() map[string][]token {
	const most = 8
	entries := map[string][]token{}
	for key := s.tokens.next(); key != nil && string(key) != "ID"; key = s.tokens.next() {
		var value []token
		for depth := 0; ; {
			t := s.tokens.next()
			switch string(t) {
			case "[", "<<":
				depth++
			case "]", ">>":
				depth--
			default:
				if depth <= 1 && len(value) < most {
					value = append(value, t)
				}
			}
			if t == nil || depth <= 0 {
				break
			}
		}
		if len(entries) < 4*most {
			entries[fullName(key)] = value
		}
	}
	return entries
}

// skipImageData moves past the first EI that is followed by what looks like content.
func (t *tokenizer) skipImageData() {
	const lookAhead = 10
	isBinary := func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\r' && r != '\t' }
	for {
		i := bytes.Index(t.data[t.at:], []byte("EI"))
		if i < 0 {
			t.at, t.cutShort = len(t.data), true
			return
		}
		t.at += i + len("EI")
		after := t.data[t.at:min(t.at+lookAhead, len(t.data))]
		// What follows may be binary in earnest, once a string opens.
		after, _, _ = bytes.Cut(after, []byte("("))
		if len(after) == 0 && t.at == len(t.data) || len(after) > 0 && isSpace(after[0]) && !bytes.ContainsFunc(after, isBinary) {
			return
		}
	}
}
