package i18n

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
)

var repository = os.DirFS("../../..")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const quoted = `("(?:[^"\\]|\\.)*")`

// translatingCall matches t "…" and n COUNT "…" "…" in a template.
var translatingCall = regexp.MustCompile(`(?:\{\{-?|\()\s*(?:t ` + quoted + `|n [^"]+` + quoted + ` ` + quoted + `)`)

// eachSource passes on the files below a folder that have a suffix and are no tests.
func eachSource(t *testing.T, folder, suffix string, visit func(name string, content []byte)) {
	must(t, fs.WalkDir(repository, folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, suffix) || strings.HasSuffix(name, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(repository, name)
		visit(name, content)
		return err
	}))
}

func eachGoNode(t *testing.T, folder string, visit func(ast.Node)) {
	eachSource(t, folder, ".go", func(name string, content []byte) {
		file, err := parser.ParseFile(token.NewFileSet(), name, content, parser.SkipObjectResolution)
		must(t, err)
		for node := range ast.Preorder(file) {
			visit(node)
		}
	})
}

// literalOf returns the text of a string literal, or of a sum of them.
func literalOf(node ast.Node) (string, bool) {
	switch node := node.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(node.Value)
		return text, err == nil && node.Kind == token.STRING
	case *ast.BinaryExpr:
		left, isLeft := literalOf(node.X)
		right, isRight := literalOf(node.Y)
		return left + right, isLeft && isRight
	default:
		return "", false
	}
}

// pageTexts returns the English that the templates and their handlers translate.
func pageTexts(t *testing.T) (texts []string) {
	eachSource(t, "internal/web/ui/templates", ".html", func(_ string, content []byte) {
		for _, call := range translatingCall.FindAllStringSubmatch(string(content), -1) {
			for _, literal := range call[1:] {
				if text, err := strconv.Unquote(literal); err == nil {
					texts = append(texts, text)
				}
			}
		}
	})
	eachGoNode(t, "internal/web/ui", func(node ast.Node) {
		call, isCall := node.(*ast.CallExpr)
		if !isCall {
			return
		}
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && (method.Sel.Name == "T" || method.Sel.Name == "N") {
			for _, argument := range call.Args {
				if text, ok := literalOf(argument); ok {
					texts = append(texts, text)
				}
			}
		}
	})
	return texts
}

// optionTexts returns the English that forms take from the kinds and the examples.
func optionTexts(t *testing.T) []string {
	texts := []string{"series", "card", "cards", "level", "levels", "puzzle", "puzzles", "items"}
	for _, kind := range kinds.All() {
		fields, err := app.App{Kinds: kinds.All()}.Fields(kind.Name())
		must(t, err)
		for _, field := range fields {
			texts = append(texts, field.Label, field.Hint, field.Group)
			for _, offer := range field.Offers {
				if offer.Label != offer.Value {
					texts = append(texts, offer.Label)
				}
			}
		}
	}
	for _, example := range app.Examples() {
		texts = append(texts, example.Title, example.Summary)
	}
	return texts
}

// spanishFiles returns each file of the catalogue.
func spanishFiles(t *testing.T) map[string]map[string]string {
	names, err := fs.Glob(catalogues, "es/*.json")
	must(t, err)
	files := map[string]map[string]string{}
	for _, name := range names {
		data, err := catalogues.ReadFile(name)
		must(t, err)
		var texts map[string]string
		must(t, json.Unmarshal(data, &texts))
		files[path.Base(name)] = texts
	}
	return files
}

func TestEveryTextHasOneTranslationAndNoneIsUnused(t *testing.T) {
	wanted, spanish := map[string]bool{}, map[string]string{}
	for _, text := range slices.Concat(pageTexts(t), optionTexts(t)) {
		if strings.ContainsFunc(verbSyntax.ReplaceAllString(text, ""), unicode.IsLetter) || strings.Contains(text, "“") {
			wanted[text] = true
		}
	}
	for file, texts := range spanishFiles(t) {
		for english, translated := range texts {
			if other, found := spanish[english]; found && other != translated {
				t.Errorf("%q is both %q and %q", english, other, translated)
			}
			if spanish[english] = translated; !holdsMessages(file) && !wanted[english] {
				t.Errorf("%s: nothing uses %q", file, english)
			}
		}
	}
	for _, english := range slices.Sorted(maps.Keys(wanted)) {
		if spanish[english] == "" {
			t.Errorf("no Spanish for %q", english)
		}
	}
}

func TestEveryTranslatedMessageIsStillInTheCode(t *testing.T) {
	literals := map[string]bool{}
	for _, folder := range []string{"internal", "pkg"} {
		eachGoNode(t, folder, func(node ast.Node) {
			if text, ok := literalOf(node); ok {
				literals[text] = true
			}
		})
	}
	for file, formats := range spanishFiles(t) {
		for format := range formats {
			if holdsMessages(file) && file != joinedFile && !literals[format] {
				t.Errorf("%s: no code has the format %q", file, format)
			}
		}
	}
}

// blanksOf lists what is filled into a format: its arguments, and the options that it mentions.
func blanksOf(format string) []string {
	blanks := append(mention.FindAllString(format, -1), regexp.MustCompile(`<max>`).FindAllString(format, -1)...)
	for _, v := range parseFormat(format).verbs {
		blanks = append(blanks, fmt.Sprintf("%d%c", v.argument, v.letter))
	}
	slices.Sort(blanks)
	return slices.Compact(blanks)
}

func TestTranslationsFillInWhatTheirEnglishDoes(t *testing.T) {
	for file, texts := range spanishFiles(t) {
		for english, spanish := range texts {
			if want, got := blanksOf(english), blanksOf(spanish); !slices.Equal(want, got) {
				t.Errorf("%s: %q has %v, and its English has %v", file, spanish, got, want)
			}
		}
	}
}
