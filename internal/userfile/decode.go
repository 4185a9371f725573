package userfile

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text is a decoded file.
type Text struct {
	// Content is valid UTF-8 whose lines end in "\n". It has no byte-order mark,
	// and no control characters other than white space.
	Content string
	// Encoding names what the file was read as, such as "UTF-16LE".
	Encoding string
	// Assumed says that the file was read in the caller's encoding. Nothing in
	// the file confirms that choice, so a caller to whom letters outside ASCII
	// matter should warn, unless the user made it.
	Assumed bool
}

// ErrBinary means that a file has control characters and no byte-order mark.
var ErrBinary = errors.New("not a text file, or it is UTF-32, or UTF-16 without a byte-order mark; save it as plain text in UTF-8")

const (
	byteOrderMark = "\ufeff"
	dosEndOfFile  = "\x1a"
)

// Decode turns a file's bytes into text. It reads them in the given encoding,
// unless they are UTF-8 or start with the byte-order mark of UTF-8 or UTF-16.
// Errors name the line and end with a cure.
func Decode(data []byte, from encoding.Encoding) (Text, error) {
	if isUTF8(data) {
		from = utf.UTF8
	}
	if from == utf32LE {
		// BOMOverride would take this mark for UTF-16's, which starts alike.
		data = bytes.TrimPrefix(data, []byte("\xff\xfe\x00\x00"))
	}
	decoded, _, err := transform.Bytes(utf.BOMOverride(from.NewDecoder()), data)
	if err != nil {
		return Text{}, fmt.Errorf("%w; save the file as UTF-8", err)
	}

	text := Text{Content: normalize(string(decoded)), Encoding: nameOf(from), Assumed: from != utf.UTF8}
	name, marked := markedEncoding(data)
	if marked {
		text.Encoding, text.Assumed = name, false
	}
	if at := strings.IndexFunc(text.Content, isBinary); at >= 0 && !marked {
		return Text{}, fmt.Errorf("line %d has a control character, so this is %w", text.LineAt(at), ErrBinary)
	}
	if at := strings.IndexFunc(text.Content, isUnreadable); at >= 0 {
		return Text{}, fmt.Errorf("line %d has a character that is not %s text; retype it and save the file as UTF-8", text.LineAt(at), text.Encoding)
	}
	return text, nil
}

// LineAt returns the line, counted from 1, of a byte offset in the content.
func (t Text) LineAt(offset int) int { return 1 + strings.Count(t.Content[:offset], "\n") }

// isUTF8 also asks for no control characters, because UTF-16 and UTF-32 are
// often valid UTF-8 that is full of them.
func isUTF8(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(bytes.TrimSuffix(data, []byte(dosEndOfFile)), isBinary)
}

// markedEncoding names the encoding that BOMOverride chooses, which it does not report.
func markedEncoding(data []byte) (name string, marked bool) {
	for mark, name := range map[string]string{byteOrderMark: "UTF-8", "\xff\xfe": "UTF-16LE", "\xfe\xff": "UTF-16BE"} {
		if bytes.HasPrefix(data, []byte(mark)) {
			return name, true
		}
	}
	return "", false
}

// normalize makes every line end "\n". It drops byte-order marks wherever they
// are, since joining files leaves them inside.
func normalize(text string) string {
	return strings.NewReplacer(
		byteOrderMark, "",
		"\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	).Replace(strings.TrimSuffix(text, dosEndOfFile))
}

func isBinary(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }

func isUnreadable(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
}
