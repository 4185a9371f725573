package wordlist

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

func TestOneListHoweverItIsSaved(t *testing.T) {
	western := []*charmap.Charmap{charmap.Windows1252, charmap.Macintosh, charmap.CodePage850}
	for language, test := range map[wordsearch.Language]struct {
		words     string
		codePages []*charmap.Charmap
	}{
		"en": {"café|piñata|naïve", western},
		"es": {"niño|camión|maíz|Ávila", western},
		"de": {"Käse|Straße|Übung", western},
		"fr": {"été|garçon|forêt", western},
		"pt": {"coração|avó", western},
		"tr": {"İzmir|ırmak|çiğdem", []*charmap.Charmap{charmap.Windows1254}},
		"ru": {"кошка|ёжик|Змея", []*charmap.Charmap{charmap.Windows1251, charmap.MacintoshCyrillic, charmap.CodePage866}},
		"el": {"γάτα|σκύλος", []*charmap.Charmap{charmap.Windows1253}},
		"pl": {"żółw|wąż|śledź", []*charmap.Charmap{charmap.Windows1250, charmap.ISO8859_2}},
	} {
		text := strings.ReplaceAll(test.words, "|", "\r\n")
		c := readCase{path: "a.txt", reader: Reader{Language: language}, want: "A: " + test.words}
		for _, form := range []encoding.Encoding{
			unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		} {
			c.content = savedAs(t, form, text)
			c.check(t)
		}
		for _, page := range test.codePages {
			c.content = savedAs(t, page, text)
			c.reader.Encoding = page
			c.check(t)
		}
		first, _, _ := strings.Cut(test.words, "|")
		c.content = savedAs(t, test.codePages[0], text)
		c.reader.Encoding, c.warning = nil, `which gives "`+first+`"`
		c.check(t)
	}
}

func TestEncodings(t *testing.T) {
	const cure = "name its --encoding, such as macintosh, cp850 (DOS), utf-16le or utf-32le"
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	for _, c := range []readCase{
		{content: "CAF\xc9\r\nCOCOA\r\nJUICE\r\n", want: "A: CAFÉ|COCOA|JUICE", warning: `a.txt:1: the file is not in UTF-8 and was read as windows-1252, which gives "CAFÉ"`},
		{content: "sol\nni\x96o", want: "A: sol|ni–o", warning: `a.txt:2: the file is not in UTF-8 and was read as windows-1252, which gives "ni–o"; if that is wrong, check --lang or ` + cure},
		{content: "sol\n\x81ber", want: "error a.txt: line 2 has a character that is not Windows 1252 text; retype it and save the file as UTF-8, or " + cure},
		{content: "niño\nni\xf1o", want: `error a.txt:1: "niÃ±o" looks like "niño"`},
		{content: "niño", reader: Reader{Encoding: charmap.Macintosh}, want: "A: niño"},
		{content: savedAs(t, utf16, "cat\ndog"), want: "error " + cure},
		{content: savedAs(t, utf16, "cat\ndog"), reader: Reader{Encoding: utf16}, want: "A: cat|dog"},
		{content: "ni\xf1o", reader: Reader{Encoding: utf16}, want: "A: 楮濱", warning: `was read as utf-16le, which gives "楮濱"`},
	} {
		c.path = "a.txt"
		c.check(t)
	}
}
