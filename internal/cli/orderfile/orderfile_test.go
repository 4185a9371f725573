package orderfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/cli/orderfile"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

type bingo struct {
	Series      int `required:""`
	FirstSerial *int
	Rules       string `enum:"spanish,uk" default:"spanish"`
	Title       string
	Price       string
	Games       int
	Registry    jobs.Name
	Order       *jobs.Name
	Colours     []string
	Directions  string `placeholder:"E,S,…"`
	Barcode     bool   `negatable:""`
	Paper       render.Paper
	Bleed       render.Length
	Logo        string   `placeholder:"FILE"`
	Font        string   `type:"path"`
	Layouts     []string `placeholder:"PATH" sep:"none"`
	CardsFrom   string   `order-or-path:""`
}

type producer struct {
	File    orderfile.Flag
	Version kong.VersionFlag
	Seed    string
	Out     string `placeholder:"DIR|s3://BUCKET" default:"out"`
	Timeout time.Duration
	Queue   string `placeholder:"URL"`
	Token   string `secret:""`

	Bingo      bingo `cmd:""`
	Wordsearch struct {
		List []string `arg:"" sep:"none" placeholder:"FILE"`
		Size int
	} `cmd:""`
}

type outcome struct {
	producer
	ctx      *kong.Context
	err      error
	warnings strings.Builder
}

// run parses a command line as the package's documentation says to.
func run(t testing.TB, args ...string) *outcome {
	t.Helper()
	o := new(outcome)
	parser, err := kong.New(&o.producer, kong.Name("producer"), cli.Decimal(), kong.DefaultEnvars("TEST"), kong.Writers(&o.warnings, &o.warnings))
	if err != nil {
		t.Fatal(err)
	}
	o.ctx, o.err = parser.Parse(args)
	return o
}

// order saves content as jobs/order.yaml in a new working folder.
func order(t *testing.T, content string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	path := filepath.Join("jobs", "order.yaml")
	if err := errors.Join(os.Mkdir("jobs", 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustRun(t *testing.T, args ...string) *outcome {
	t.Helper()
	o := run(t, args...)
	if o.err != nil {
		t.Fatal(o.err)
	}
	return o
}

func TestEveryKindOfFlag(t *testing.T) {
	path := order(t, `%YAML 1.2
---
# Friday's order
series: 10000   # as last time
first-serial: 000100
rules: uk
seed: 007
price: 1.50
title: no
colours:
  - red
  - 0,100,100,0
directions: [E, SE]
barcode: Yes
paper: 210x99mm
bleed: 0.125in
timeout: 90s
out: ../printed
logo: art/logo.png
font: hall.ttf
layouts: ["a,b.layout", c]
...
`)
	o := mustRun(t, "bingo", "--file", path)
	want := producer{File: orderfile.Flag(path), Seed: "007", Out: "printed", Timeout: 90 * time.Second, Bingo: bingo{
		Series: 10000, FirstSerial: new(100), Rules: "uk", Title: "no", Price: "1.50",
		Colours: []string{"red", "0,100,100,0"}, Directions: "E,SE", Barcode: true,
		Paper: render.Paper{Width: 210 * render.Millimetre, Height: 99 * render.Millimetre}, Bleed: render.Inch / 8,
		Logo: filepath.Join("jobs", "art", "logo.png"), Font: kong.ExpandPath("jobs/hall.ttf"),
		Layouts: []string{filepath.Join("jobs", "a,b.layout"), filepath.Join("jobs", "c")},
	}}
	if diff := cmp.Diff(want, o.producer); diff != "" {
		t.Error(diff)
	}
}

func TestAnOrdersNameIsNotAPath(t *testing.T) {
	for value, want := range map[string]string{"week-2": "week-2", "perm.csv": filepath.Join("jobs", "perm.csv")} {
		if got := mustRun(t, "bingo", "--file", order(t, "series: 1\ncards-from: "+value)).Bingo.CardsFrom; got != want {
			t.Errorf("%s gives %s, want %s", value, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	texts := map[string]string{
		`'Hall: it''s #1'`: "Hall: it's #1", `"[Draft] *" #x`: "[Draft] *", `""`: "", "A # B": "A",
		">\n  two\n  lines\n": "two lines", "two\n  lines": "two lines", "\tafter a tab\t": "after a tab",
	}
	for _, plain := range []string{
		"1.50", "007", "0x1F", "0o17", "1e3", "1_000", "+34", "-1", ".5", "1,50 €", "12:30", "2026-03-01", ".inf", ".nan",
		"no", "True", "null", "~", "123456789012345678901234567890", "--title", "C#1", `C:\new`, "R & B", "¡Bingo!", "Joe's", "a  b", "$HOME", "${x}",
	} {
		texts[plain] = plain
	}
	for written, want := range texts {
		if got := mustRun(t, "bingo", "--file", order(t, "title: "+written+"\nseries: 1")).Bingo.Title; got != want {
			t.Errorf("title: %s gave %q, want %q", written, got, want)
		}
	}
}

func TestDoubtfulTextGetsAWarning(t *testing.T) {
	for _, test := range []struct{ written, title, warning string }{
		{"License # 12345", "License", `:2: warning: title ends before "# 12345", which YAML drops as a comment`},
		{"Night\n  price:5", "Night price:5", `:2: warning: title takes in the indented line "price:5"`},
		{"Night\n  price = 5", "Night price = 5", `:2: warning: title takes in the indented line "price = 5"`},
		{"'License # 12345' # 2026", "License # 12345", ""},
		{"Night # as last time", "Night", ""},
		{"Night\n# 2026", "Night", ""},
		{"Night\n  at the club", "Night at the club", ""},
		{">\n  Night\n  doors:7", "Night doors:7", ""},
	} {
		o := mustRun(t, "bingo", "--file", order(t, "series: 600 # 100 books\ntitle: "+test.written+"\nrules: uk\n"))
		if got := o.warnings.String(); o.Bingo.Title != test.title || !strings.Contains(got, test.warning) || test.warning == "" && got != "" {
			t.Errorf("title: %s gave %q, with the warnings %q", test.written, o.Bingo.Title, got)
		}
	}
}

func TestOrderCopiedFromAWebPage(t *testing.T) {
	got := mustRun(t, "bingo", "--file", order(t, "series:\u00a05\nprice:\u00a01\u00a0€\ncolours:\n\u00a0\u00a0-\u00a0red\n")).Bingo
	if diff := cmp.Diff(bingo{Series: 5, Rules: "spanish", Price: "1\u00a0€", Colours: []string{"red"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestPrecedence(t *testing.T) {
	t.Setenv("TEST_FILE", order(t, "series: 5\ntitle: file\nseed: file\nbarcode: on\ncolours: red, blue\nlogo: a.png"))
	t.Setenv("TEST_SEED", "environment")
	t.Setenv("TEST_PRICE", "environment")
	o := mustRun(t, "bingo", "--title=", "--no-barcode", "--colours=green", "--logo=b.png")
	want := bingo{Series: 5, Rules: "spanish", Price: "environment", Colours: []string{"green"}, Logo: "b.png"}
	if diff := cmp.Diff(want, o.Bingo); diff != "" || o.Seed != "file" || o.Out != "out" {
		t.Errorf("seed %q, out %q\n%s", o.Seed, o.Out, diff)
	}
	if got := mustRun(t, "bingo").Bingo.Colours; !cmp.Equal(got, []string{"red", "blue"}) {
		t.Errorf("colours = %q", got)
	}
}

func TestPathsThatAreNotRelative(t *testing.T) {
	absolute := t.TempDir()
	for written, want := range map[string]string{
		"s3://bucket/a": "s3://bucket/a", absolute: absolute, "~/printed": kong.ExpandPath("~/printed"), "": "",
	} {
		if got := mustRun(t, "bingo", "--file", order(t, "series: 1\nout: '"+written+"'")).Out; got != want {
			t.Errorf("out: %s gave %q, want %q", written, got, want)
		}
	}
}

func TestEncodings(t *testing.T) {
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		content, err := saved.NewEncoder().String("series: 2\r\n\t\r\ntitle: Peña 5 €\r\n")
		if err != nil {
			t.Fatal(err)
		}
		o := mustRun(t, "bingo", "--file", order(t, content))
		warned := strings.Contains(o.warnings.String(), `order.yaml:3: warning: title was read in Windows 1252, as "Peña 5 €"`)
		if o.Bingo.Series != 2 || o.Bingo.Title != "Peña 5 €" || warned != (name == "Windows") {
			t.Errorf("%s: read %+v, with warnings %q", name, o.Bingo, o.warnings.String())
		}
	}
}

func TestArguments(t *testing.T) {
	for _, tc := range []struct {
		content     string
		typed, want []string
	}{
		{"list: cats, dogs.txt", nil, []string{"jobs/cats, dogs.txt"}},
		{"list: [a.txt, ../-b.txt]", nil, []string{"jobs/a.txt", "-b.txt"}},
		{"list: [a.txt, b.txt]", []string{"c.txt"}, []string{"c.txt"}},
	} {
		got := mustRun(t, append([]string{"wordsearch", "--file", order(t, tc.content)}, tc.typed...)...)
		if diff := cmp.Diff(tc.want, got.Wordsearch.List); diff != "" {
			t.Errorf("%q with %q (-want +got):\n%s", tc.content, tc.typed, diff)
		}
		located := orderfile.Locate(got.ctx, problem.Invalid("list", "too long")).Error()
		if strings.HasPrefix(located, "jobs/order.yaml:1: ") != (tc.typed == nil) {
			t.Errorf("%q with %q has its fault at %q", tc.content, tc.typed, located)
		}
	}
	if err := run(t, "wordsearch", "--file", order(t, "size: 9")).err; err == nil || !strings.Contains(err.Error(), "<list>") {
		t.Errorf("with no list anywhere, got %v", err)
	}
}
