package userfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func TestDecodeReadsEveryUnicodeForm(t *testing.T) {
	for _, want := range []string{"cat\ndog\n", "niño\nçiğdem", "кошка", "γάτα\n", "a"} {
		for _, form := range wideForms {
			for _, mark := range []string{"", byteOrderMark} {
				data, err := form.encoding.NewEncoder().String(mark + want)
				if err != nil {
					t.Fatal(err)
				}
				got, err := Decode([]byte(data), charmap.Windows1252)
				if err != nil || got != (Text{Content: want, Encoding: form.name}) {
					t.Errorf("%q in %s: got %+v, %v", mark+want, form.name, got, err)
				}
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for name, test := range map[string]struct {
		data   string
		legacy *charmap.Charmap
		want   Text
	}{
		"empty":        {"", nil, Text{"", "UTF-8", false}},
		"joined files": {"\ufeffa\n\ufeffñ", nil, Text{"a\nñ", "UTF-8", false}},
		"line ends":    {"a\r\nb\rc\n\nd\r\r\ne\x1a", nil, Text{"a\nb\nc\n\nd\ne", "UTF-8", false}},
		"ASCII":        {"a\tb", charmap.Macintosh, Text{"a\tb", "UTF-8", false}},
		"Windows":      {"ni\xf1o\r\n", charmap.Windows1252, Text{"niño\n", "Windows 1252", true}},
		"Mac":          {"ni\x96o\r", charmap.Macintosh, Text{"niño\n", "Macintosh", true}},
		"Cyrillic":     {"\xcb\xb8\xe4 \xea\xee\xf2", charmap.Windows1251, Text{"Лёд кот", "Windows 1251", true}},
	} {
		if got, err := Decode([]byte(test.data), test.legacy); err != nil || got != test.want {
			t.Errorf("%s: got %+v, %v; want %+v", name, got, err, test.want)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for name, test := range map[string]struct {
		data   string
		legacy *charmap.Charmap
		want   string
	}{
		"picture":         {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", charmap.Windows1252, "not a text file"},
		"zeros":           {"\x00\x00\x00\x00", nil, "not a text file"},
		"no code page":    {"a\rni\xf1o", nil, "line 2 is not in UTF-8"},
		"two encodings":   {"niño\nni\xf1o", charmap.Windows1252, "line 2 has a character that is not UTF-8"},
		"cut UTF-16":      {"\xff\xfea\x00\n\x00b", nil, "line 2 has a character that is not UTF-16LE"},
		"unassigned byte": {"a\x81", charmap.Windows1252, "line 1 has a character that is not Windows 1252"},
	} {
		if _, err := Decode([]byte(test.data), test.legacy); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

func TestRead(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "words.txt")
	if err := os.WriteFile(path, []byte("cat\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if text, err := ReadText(Disk, path, 5, nil); err != nil || text.Content != "cat\n" {
		t.Errorf("at the limit: got %+v, %v", text, err)
	}
	for path, want := range map[string]string{path: "limit of 4 bytes", folder: "is a folder", os.DevNull: "is a device"} {
		if _, err := Read(Disk, path, 4); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
	if _, err := Read(Disk, path+"x", 4); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("missing file: got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\n", "\xff\xfea\x00", "\x00a\x00b", "ni\xf1o"} {
		f.Add([]byte(seed), true)
	}
	f.Fuzz(func(t *testing.T, data []byte, withCodePage bool) {
		var legacy *charmap.Charmap
		if withCodePage {
			legacy = charmap.Windows1252
		}
		text, err := Decode(data, legacy)
		if err == nil && (!utf8.ValidString(text.Content) || strings.ContainsAny(text.Content, "\r\x00\x1b\ufeff\ufffd")) {
			t.Errorf("got %q", text.Content)
		}
	})
}
