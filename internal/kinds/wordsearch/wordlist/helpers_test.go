package wordlist

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/wordsearch"
)

// A readCase is a file and what must come of it.
type readCase struct {
	path, content string
	reader        Reader
	// want is "Title: word|word=clue / Title: word", or "error " and a part of the message.
	want string
	// warning is a part of the warnings. If it is empty there must be none.
	warning string
}

func (c readCase) check(t *testing.T) {
	t.Helper()
	r := c.reader
	r.Warnings = new(problem.Warnings)
	if r.Language == "" {
		r.Language = wordsearch.English
	}
	if r.Header == "" {
		r.Header = HeaderAuto
	}
	lists, err := r.parse(c.path, []byte(c.content))
	if part, fails := strings.CutPrefix(c.want, "error "); fails {
		if err == nil || !strings.Contains(problem.Flags.Describe(err), part) {
			t.Errorf("%s %.60q: got %q, %v, want an error with %s", c.path, c.content, show(lists), err, part)
		}
		return
	}
	if got := show(lists); err != nil || got != c.want {
		t.Errorf("%s %.60q: got %q, %v, want %q", c.path, c.content, got, err, c.want)
	}
	var lines []string
	for _, warning := range *r.Warnings {
		lines = append(lines, problem.Flags.Warning(warning))
	}
	warnings := strings.Join(lines, "\n")
	if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
		t.Errorf("%s %.60q: got the warnings %q, want %q", c.path, c.content, warnings, c.warning)
	}
}

func show(lists []List) string {
	var shown []string
	for _, list := range lists {
		var texts []string
		for _, entry := range list.Entries {
			texts = append(texts, strings.TrimSuffix(entry.Text+"="+entry.Clue, "="))
		}
		shown = append(shown, list.Title+": "+strings.Join(texts, "|"))
	}
	return strings.Join(shown, " / ")
}

func savedAs(t testing.TB, to encoding.Encoding, text string) string {
	t.Helper()
	saved, err := to.NewEncoder().String(text)
	must(t, err)
	return saved
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	withHeader    = Reader{Header: HeaderYes}
	withoutHeader = Reader{Header: HeaderNo}
	defaultReader = Reader{Language: wordsearch.English, Header: HeaderAuto, Warnings: new(problem.Warnings)}
)
