package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// Text is a decoded file.
type Text struct {
	// Content is valid UTF-8 whose lines end in "\n". It has no byte-order mark,
	// and no control characters other than white space.
	Content string
	// Encoding names what the file was read as, such as "UTF-16LE".
	Encoding string
	// Assumed says that the file is not Unicode and was read in the caller's
	// code page. Nothing in the file confirms that choice, so a caller to whom
	// letters outside ASCII matter should warn or refuse.
	Assumed bool
}

var (
	// ErrBinary means that a file is not text at all.
	ErrBinary = errors.New("not a text file; save it as plain text in UTF-8")
	// ErrNotUnicode means that a file is in some legacy code page, and that the
	// caller named none.
	ErrNotUnicode = errors.New("not in UTF-8; save the file as UTF-8")
)

// A wideForm is UTF-16 or UTF-32 in one byte order.
type wideForm struct {
	name     string
	encoding encoding.Encoding
	mark     string
	// A code unit has width bytes, and the one at index block tells its alphabet.
	width, block int
}

// UTF-32 comes first, because its little-endian mark starts with UTF-16's.
var wideForms = []wideForm{
	{"UTF-32LE", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), "\xff\xfe\x00\x00", 4, 1},
	{"UTF-32BE", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "\x00\x00\xfe\xff", 4, 2},
	{"UTF-16LE", utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), "\xff\xfe", 2, 1},
	{"UTF-16BE", utf.UTF16(utf.BigEndian, utf.IgnoreBOM), "\xfe\xff", 2, 0},
}

const byteOrderMark = "\ufeff"

// Decode turns UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, into
// text. Anything else is read in the legacy code page or, if that is nil,
// refused with [ErrNotUnicode]. Errors name the line where there is one.
func Decode(data []byte, legacy *charmap.Charmap) (Text, error) {
	for _, form := range wideForms {
		if bytes.HasPrefix(data, []byte(form.mark)) {
			return decodeAs(data, form.encoding, form.name)
		}
	}
	// DOS programs end a file with Ctrl-Z.
	narrow := bytes.TrimSuffix(data, []byte("\x1a"))
	if bytes.ContainsFunc(narrow, isBinaryByte) {
		return decodeUnmarked(data)
	}
	if utf8.Valid(narrow) || isDamagedUTF8(narrow) {
		return decodeAs(narrow, utf.UTF8, "UTF-8")
	}
	if legacy == nil {
		content := tidy(string(bytes.ToValidUTF8(narrow, []byte("\x00"))))
		return Text{}, fmt.Errorf("line %d is %w", lineAt(content, strings.IndexByte(content, 0)), ErrNotUnicode)
	}
	text, err := decodeAs(narrow, legacy, legacy.String())
	text.Assumed = err == nil
	return text, err
}

// decodeUnmarked reads UTF-16 or UTF-32 that has no mark. Such a file shows in
// its high bytes, which are below 9 for Latin, Greek and Cyrillic letters.
func decodeUnmarked(data []byte) (Text, error) {
	for _, form := range wideForms {
		alphabetic := 0
		for i := form.block; i < len(data); i += form.width {
			if data[i] < '\t' {
				alphabetic++
			}
		}
		if 2*alphabetic <= len(data)/form.width {
			continue
		}
		if text, err := decodeAs(data, form.encoding, form.name); err == nil {
			return text, nil
		}
	}
	return Text{}, ErrBinary
}

// isDamagedUTF8 tells UTF-8 that was cut short, or had other text pasted in,
// from a code page, whose bytes seldom happen to form UTF-8 sequences.
func isDamagedUTF8(data []byte) bool {
	whole, stray := 0, 0
	for rest := data; len(rest) > 0; {
		letter, size := utf8.DecodeRune(rest)
		if size > 1 {
			whole++
		} else if letter == utf8.RuneError {
			stray++
		}
		rest = rest[size:]
	}
	return whole >= stray || bytes.HasPrefix(data, []byte(byteOrderMark))
}

func decodeAs(data []byte, from encoding.Encoding, name string) (Text, error) {
	decoded, err := from.NewDecoder().Bytes(data)
	if err != nil {
		return Text{}, fmt.Errorf("reading it as %s: %w", name, err)
	}
	content := tidy(string(decoded))
	if at := strings.IndexFunc(content, isUnreadable); at >= 0 {
		return Text{}, fmt.Errorf("line %d has a character that is not %s text; retype it and save the file as UTF-8", lineAt(content, at), name)
	}
	return Text{Content: content, Encoding: name}, nil
}

// tidy drops marks wherever they are, since joining files leaves them inside.
var tidy = strings.NewReplacer(
	byteOrderMark, "",
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
).Replace

func isBinaryByte(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }

func isUnreadable(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
}

func lineAt(content string, offset int) int { return 1 + strings.Count(content[:offset], "\n") }
