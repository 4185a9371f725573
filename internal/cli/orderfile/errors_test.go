package orderfile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/cli/orderfile"
	"github.com/tirada/tirada/internal/problem"
)

// faults has what follows the line "series: 1", and the start of the error.
var faults = map[string]string{
	"titel: x":                            `:2: unknown option "titel"; did you mean "title"?`,
	"\n# note\nFirst_Serial: 1":           `:4: unknown option "First_Serial"; did you mean "first-serial"?`,
	"--paper: A4":                         `:2: unknown option "--paper"; did you mean "paper"?`,
	"customer: x":                         `:2: unknown option "customer"; "producer bingo --help" lists`,
	"list: a.txt":                         `:2: list is an option of "producer wordsearch", not of "producer bingo"`,
	"size: 15":                            `:2: size is an option of "producer wordsearch", not of "producer bingo"`,
	"token: hunter2":                      ":2: token is a secret, and order files get copied and shared; set the environment variable TEST_TOKEN",
	"queue: nats://me:pw@host":            ":2: queue has a password or token in it",
	"file: other.yaml":                    ":2: file cannot be set in a file",
	"help: true":                          ":2: help cannot be set in a file",
	"version: 1":                          ":2: version cannot be set in a file",
	"title: a\nseries: 2":                 `:3: "series" is already set on line 1`,
	"games: six":                          `:2: --games: "six" is not a whole number`,
	"games: 10.000":                       `:2: --games: "10.000" is not a whole number`,
	"games: 99999999999999999999":         ":2: --games: ",
	"barcode: maybe":                      `:2: barcode: "maybe" is neither true nor false`,
	"title: a\npaper: A9":                 `:3: --paper: unknown paper "A9"`,
	"registry: a/b":                       `:2: --registry: "a/b" is not a valid name`,
	"order: St Mary":                      `:2: --order: "St Mary" is not a valid name`,
	"rules: french":                       ":2: --rules must be one of",
	"title: [Draft]":                      ":2: title takes one value, not a list",
	"title:":                              `:2: "title" lacks a value`,
	"title:\nprice: 1":                    `:2: "title" lacks a value`,
	"colours:\n  - red\n  -":              `:2: "colours" lacks a value`,
	"bingo:\n  title: x":                  `:2: "bingo" has options or lists inside it`,
	"colours: [[red]]":                    `:2: "colours" has options or lists inside it`,
	"colours:\n\t- red":                   ":3: the line is indented with a tab",
	"title: Big\tNight":                   `:2: "title" has a tab inside its value`,
	"title: Game #1":                      `:2: YAML would drop "#1" as a comment`,
	"colours: #ff0000":                    `:2: YAML would drop "#ff0000" as a comment`,
	"title: Hall: Friday":                 ":2: not valid YAML",
	"title: 'open":                        ":2: not valid YAML",
	"paper:A4":                            ":2: not valid YAML",
	`logo: "C:\art\tree.png"`:             `:2: "logo" has a backslash`,
	"title: *Star*":                       ":2: a value that starts with * is a YAML anchor, alias or tag",
	"title: !Bingo":                       ":2: a value that starts with ! is",
	"a: &a [x, x]\nb: &b [*a, *a]":        ":2: a value that starts with & is",
	"---\nseries: 2":                      ":3: a second YAML document",
	"a: " + strings.Repeat("[", 60_000):   ":2: the file has more than about 1000 values",
	"# " + strings.Repeat("long", 20_000): " is larger than the limit of 64 KiB",
	"\x00\x01\x02":                        ": line 2 has a control character, so this is not a text file",
}

func TestFaultsAreNamedByLine(t *testing.T) {
	for content, want := range faults {
		path := order(t, "series: 1\n"+content+"\n")
		if err := run(t, "bingo", "--file", path).err; err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("%.50q\n got: %v\nwant: %s", content, err, path+want)
		}
	}
}

func TestFaultsOfTheWholeFile(t *testing.T) {
	for content, want := range map[string]string{
		"":           " sets no options",
		"# later\n":  " sets no options",
		"series=10":  ":1: this is not an option",
		"- size: 15": ":1: this is not an option",
		"list: []":   ":1: list is empty",
		"lists: a":   `:1: unknown option "lists"; did you mean "list"?`,
	} {
		path := order(t, content)
		if err := run(t, "wordsearch", "a.txt", "--file", path).err; err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("%q\n got: %v\nwant: %s", content, err, path+want)
		}
	}
	if err := run(t, "bingo", "--file", "absent.yaml").err; !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file gave %v", err)
	}
	if err := run(t, "bingo", "--file=a", "--file=b").err; err == nil || !strings.Contains(err.Error(), "given twice") {
		t.Errorf("two files gave %v", err)
	}
}

func TestLocate(t *testing.T) {
	path := order(t, "series: 1\ntitle: x\npaper: A4\nprice: 1")
	ctx := mustRun(t, "bingo", "--file", path, "--price=2").ctx
	for cause, prefix := range map[error]string{
		problem.Invalid("paper", "too small"):                             path + ":3: ",
		fmt.Errorf("bingo: %w", problem.Invalid("title", "use {series}")): path + ":2: ",
		problem.Invalid("price", "set on the command line"):               "",
		problem.Invalid("series-per-sheet", "another flag"):               "",
		problem.Errorf("the logo is too wide; use another {paper}"):       "",
		errors.New("--paper: only text"):                                  "",
	} {
		if got := orderfile.Locate(ctx, cause); got.Error() != prefix+cause.Error() || !errors.Is(got, cause) {
			t.Errorf("got %q, want %q", got, prefix+cause.Error())
		}
	}
	if err := orderfile.Locate(ctx, nil); err != nil {
		t.Errorf("nil became %v", err)
	}
	cause := problem.Invalid("series", "too many")
	if got := orderfile.Locate(mustRun(t, "bingo", "--series=1").ctx, cause); got.Error() != cause.Error() {
		t.Errorf("with no file, got %q", got)
	}
}

// FuzzFile checks that any file is either read, or refused in one short line
// that names it.
func FuzzFile(f *testing.F) {
	for content := range faults {
		f.Add(content[:min(len(content), 100)])
	}
	f.Add("{title: \"a\\u00f1\", colours: [a, 'b'], ? seed : 1}")
	f.Add("title: |-\n  a\nlayouts:\n- a\n- b\n")
	path := filepath.Join(f.TempDir(), "order.yaml")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		err := run(t, "bingo", "--series=1", "--file", path).err
		if message := fmt.Sprint(err); err != nil && (!strings.HasPrefix(message, path) || strings.Contains(message, "\n")) {
			t.Errorf("%q gave the error %q", content, message)
		}
	})
}
