package userfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var encodings = []encoding.Encoding{charmap.Windows1252, charmap.Macintosh, unicode.UTF8, utf16LE, utf16BE, utf32LE, utf32BE}

func TestUnicodeIsReadOrRefusedButNeverMisread(t *testing.T) {
	for _, want := range []string{"cat\ndog\n", "niño\nçiğdem", "кошка", "МАК", "γάτα\n", "a"} {
		for _, saved := range []encoding.Encoding{unicode.UTF8, utf16LE, utf16BE, utf32LE, utf32BE} {
			checkEveryNaming(t, want, saved, "")
			checkEveryNaming(t, want, saved, byteOrderMark)
		}
	}
}

func checkEveryNaming(t *testing.T, want string, saved encoding.Encoding, mark string) {
	t.Helper()
	data, err := saved.NewEncoder().Bytes([]byte(mark + want))
	if err != nil {
		t.Fatal(err)
	}
	needsNoName := saved == unicode.UTF8 || mark != "" && (saved == utf16LE || saved == utf16BE)
	for _, named := range encodings {
		got, err := Decode(data, named)
		_, isCodePage := named.(*charmap.Charmap)
		switch {
		case named == saved || needsNoName:
			if err != nil || got.Content != want || got.Encoding != nameOf(saved) || needsNoName && got.Assumed {
				t.Errorf("%q in %v, named %v: got %+v, %v", mark+want, saved, named, got, err)
			}
		case isCodePage && err == nil:
			t.Errorf("%q in %v was read in %v as %q", mark+want, saved, named, got.Content)
		}
	}
}

func TestDecode(t *testing.T) {
	for name, test := range map[string]struct {
		data string
		from encoding.Encoding
		want Text
	}{
		"empty":        {"", charmap.Windows1252, Text{"", "UTF-8", false}},
		"joined files": {"\ufeffa\n\ufeffñ", charmap.Windows1252, Text{"a\nñ", "UTF-8", false}},
		"line ends":    {"a\r\nb\rc\n\nd\r\r\nñ\x1a", charmap.Windows1252, Text{"a\nb\nc\n\nd\nñ", "UTF-8", false}},
		"ASCII":        {"a\tb", charmap.Macintosh, Text{"a\tb", "UTF-8", false}},
		"Windows":      {"ni\xf1o\r\n", charmap.Windows1252, Text{"niño\n", "Windows 1252", true}},
		"Mac":          {"ni\x96o\r", charmap.Macintosh, Text{"niño\n", "Macintosh", true}},
		"DOS":          {"ni\xa4o\r\n\x1a", charmap.CodePage850, Text{"niño\n", "IBM Code Page 850", true}},
		"Cyrillic":     {"\xcb\xb8\xe4 \xea\xee\xf2", charmap.Windows1251, Text{"Лёд кот", "Windows 1251", true}},
	} {
		if got, err := Decode([]byte(test.data), test.from); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, test.want)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	const binary = "has a control character, so this is not a text file"
	for name, test := range map[string]struct {
		data string
		from encoding.Encoding
		want string
	}{
		"picture":         {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", charmap.Windows1252, "line 2 " + binary},
		"zeros":           {"\x00\x00\x00\x00", charmap.Windows1252, "line 1 " + binary},
		"unmarked UTF-16": {"a\x00b\x00", charmap.Windows1252, "line 1 " + binary},
		"not UTF-8":       {"a\rni\xf1o", unicode.UTF8, "line 2 has a character that is not UTF-8"},
		"two encodings":   {"\ufeffniño\nni\xf1o", charmap.Windows1252, "line 2 has a character that is not UTF-8"},
		"cut UTF-16":      {"\xff\xfea\x00\n\x00b", charmap.Windows1252, "line 2 has a character that is not UTF-16LE"},
		"unassigned byte": {"a\x81", charmap.Windows1252, "line 1 has a character that is not Windows 1252"},
	} {
		_, err := Decode([]byte(test.data), test.from)
		if !strings.Contains(fmt.Sprint(err), test.want) || errors.Is(err, ErrBinary) != strings.Contains(test.want, binary) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestParseEncoding(t *testing.T) {
	for name, want := range map[string]encoding.Encoding{
		"": nil, "UTF-8": unicode.UTF8, "utf-16": utf16LE, "UTF_16BE": utf16BE, "utf-32le": utf32LE,
		"cp1254": charmap.Windows1254, "latin1": charmap.Windows1252, "KOI8-R": charmap.KOI8R, "cp850": charmap.CodePage850,
		"macintosh": charmap.Macintosh, "Mac-Roman": charmap.Macintosh, "x-mac-cyrillic": charmap.MacintoshCyrillic,
	} {
		if got, err := ParseEncoding(name); err != nil || got != want {
			t.Errorf("%q: got %v, %v, want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"ansi", "shift_jis", "utf-7"} {
		if _, err := ParseEncoding(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for i, seed := range []string{"ni\xf1o", "a\r\n", "\xff\xfea\x00", "a\x00b\x00", "\x00a\x00b", "\xff\xfe\x00\x00a\x00\x00\x00"} {
		f.Add([]byte(seed), uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, choice uint8) {
		text, err := Decode(data, encodings[int(choice)%len(encodings)])
		if err == nil && (!utf8.ValidString(text.Content) || strings.ContainsAny(text.Content, "\r\x00\x1b\ufeff\ufffd")) {
			t.Errorf("got %q", text.Content)
		}
	})
}
