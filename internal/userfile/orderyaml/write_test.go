package orderyaml_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
)

// FuzzWrite checks that any line of text is read back as it was, and that other text
// is that or refused.
func FuzzWrite(f *testing.F) {
	for _, value := range []string{
		"", " ", "007", "1.50", "0x1F", "1e3", "1_000", "no", "null", "~", "Game #1", "License # 12345", "Hall: Friday", "a:", "it's", "'", "''", `"`, `say "hi"`,
		`C:\art\tree.png`, "*Star*", "&a", "!x", "[Draft]", "{a}", "- a", "---", "...", "? a", "| a", "> a", "%YAML", "@a", "`a`", " both ", "a  b", "\u00a0a", "£5 a book",
		"a - b", "a, b", "Peña 日本語 🎱", "a\tb", "a\nb: c", "a\r", "\x00", "\xff", "a\u0085b", "a\u2028b", "\ufeffa",
	} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		want := []orderyaml.Entry{{Key: "title", Values: []string{value}}, {Key: "list", Values: []string{value, value}, IsList: true}}
		file, err := orderyaml.Write("A note.\n\nseries: 1", want)
		if err != nil {
			isLine := utf8.ValidString(value) && len(value) < 10_000 && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsGraphic(r) })
			if isLine || len(value) < 10_000 && problem.OptionOf(err) == "" {
				t.Fatalf("%q: %v", value, err)
			}
			return
		}
		got, err := orderyaml.Parse(string(file))
		if err != nil || !slices.EqualFunc(got, want, func(a, b orderyaml.Entry) bool {
			return a.Key == b.Key && slices.Equal(a.Values, b.Values) && a.Doubt == ""
		}) {
			t.Fatalf("%q was read as %+v, %v", file, got, err)
		}
	})
}

func TestWriteRefusesWhatCannotBeRead(t *testing.T) {
	long := []string{strings.Repeat("a", orderyaml.MaxBytes/2)}
	for name, entries := range map[string][]orderyaml.Entry{
		"a tab":       {{Key: "title", Values: []string{"a\tb"}}},
		"many values": {{Key: "list", Values: slices.Repeat([]string{"a"}, 2000), IsList: true}},
		"a long file": {{Key: "title", Values: long}, {Key: "footer", Values: long}},
	} {
		if _, err := orderyaml.Write("", entries); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}
