package wordlist

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// nameTheEncoding is the cure for a file in an encoding other than the default.
const nameTheEncoding = "name its {encoding}, such as macintosh, cp850 (DOS), utf-16le or utf-32le"

// unsupportedFormats are what a word processor or an old spreadsheet saves.
var unsupportedFormats = []struct{ start, advice string }{
	{`{\rtf`, "rich text; save it as plain text (in TextEdit: Format, Make Plain Text)"},
	{"\xd0\xcf\x11\xe0", "an old or password-protected Office file; save it as .xlsx with no password, or as plain text"},
	{"%PDF-", "a PDF; copy its words into a text file"},
}

// decode returns a file's text. Nothing in a file confirms the default code
// page, so a warning shows a word as it was read.
func (r Reader) decode(path string, data []byte) (string, error) {
	for _, format := range unsupportedFormats {
		if bytes.HasPrefix(data, []byte(format.start)) {
			return "", fmt.Errorf("%s is %s", path, format.advice)
		}
	}
	text, err := userfile.Decode(data, cmp.Or(r.Encoding, windowsCodePage(r.Language)))
	if err != nil {
		return "", problem.Errorf("%s: %w, or "+nameTheEncoding, path, err)
	}
	// Nearly any bytes pass as UTF-16, but the wrong ones give not even a line end.
	if text.Assumed && (r.Encoding == nil || !strings.ContainsFunc(text.Content, isASCII)) {
		name := strings.ToLower(strings.ReplaceAll(text.Encoding, " ", "-"))
		line, entry := firstNonASCIIEntry(text)
		r.warnf(lineOf(path, line), "the file is not in UTF-8 and was read as %s, which gives %.40q; if that is wrong, check {lang} or "+nameTheEncoding, name, entry)
	}
	return text.Content, nil
}

// windowsCodePage returns what Windows saves as "ANSI" where a language is spoken.
func windowsCodePage(language wordsearch.Language) encoding.Encoding {
	switch language {
	case "pl":
		return charmap.Windows1250
	case "ru", "uk":
		return charmap.Windows1251
	case "el":
		return charmap.Windows1253
	case "tr":
		return charmap.Windows1254
	default:
		return charmap.Windows1252
	}
}

func isASCII(r rune) bool { return r <= unicode.MaxASCII }

func firstNonASCIIEntry(text userfile.Text) (line int, entry string) {
	const entryEnds = "\n\t,;"
	at := max(0, strings.IndexFunc(text.Content, func(r rune) bool { return !isASCII(r) }))
	entry = text.Content[1+strings.LastIndexAny(text.Content[:at], entryEnds):]
	if end := strings.IndexAny(entry, entryEnds); end >= 0 {
		entry = entry[:end]
	}
	return text.LineAt(at), entry
}
