package userfile

import (
	"fmt"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	utf32LE = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	utf32BE = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
)

// encodingsByName holds the forms of Unicode, and names that the indexes of
// x/text lack. Its keys have no hyphens or underscores.
var encodingsByName = map[string]encoding.Encoding{
	"utf8": unicode.UTF8, "utf8bom": unicode.UTF8, "utf8sig": unicode.UTF8,
	"utf16": utf16LE, "utf16le": utf16LE, "utf16be": utf16BE,
	"utf32": utf32LE, "utf32le": utf32LE, "utf32be": utf32BE,
	"macroman": charmap.Macintosh,
}

// ParseEncoding reads a name such as "windows-1252", "macintosh" or "utf-16le".
// It returns nil for no name.
func ParseEncoding(name string) (encoding.Encoding, error) {
	if name == "" {
		return nil, nil
	}
	name = strings.ToLower(name)
	if found, ok := encodingsByName[strings.NewReplacer("-", "", "_", "").Replace(name)]; ok {
		return found, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		found, _ = ianaindex.IANA.Encoding(name) // An unknown name gives nil.
	}
	if page, ok := found.(*charmap.Charmap); ok {
		return page, nil
	}
	return nil, fmt.Errorf("%.30q is not an encoding that can be read; use one such as windows-1252, windows-1254, macintosh, cp850 or utf-16le, or save the file as UTF-8", name)
}

// nameOf returns "UTF-16LE" where x/text says "UTF-16LE (Ignore BOM)".
func nameOf(e encoding.Encoding) string {
	name, _, _ := strings.Cut(fmt.Sprint(e), " (")
	return name
}
