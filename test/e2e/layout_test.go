package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// sources calls visit with the path of each Go file that is no test.
func sources(t *testing.T, visit func(checkout fs.FS, file string)) {
	checkout := os.DirFS(rig.Root(t))
	must(t, fs.WalkDir(checkout, ".", func(file string, _ fs.DirEntry, err error) error {
		if path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go") && !strings.Contains(file, "testdata/") {
			visit(checkout, file)
		}
		return err
	}))
}

func TestArchitectureListsEveryPackage(t *testing.T) {
	t.Parallel()
	page, err := fs.ReadFile(os.DirFS(rig.Root(t)), "docs/architecture.md")
	must(t, err)
	sources(t, func(_ fs.FS, file string) {
		if name := path.Base(path.Dir(file)); !regexp.MustCompile("(?m)^\\| [^|]*[`/]" + name + "`").Match(page) {
			t.Errorf("docs/architecture.md does not list %s", path.Dir(file))
		}
	})
}

var (
	belowTheFaces = regexp.MustCompile(`^(pkg|internal)/`)
	faceOrTest    = regexp.MustCompile(`^internal/(cli|testutil)/|/command/`)
	flagInText    = regexp.MustCompile("[ (\"`]--[a-z]")
)

func TestOnlyTheCommandLineSpellsFlags(t *testing.T) {
	t.Parallel()
	sources(t, func(checkout fs.FS, file string) {
		if !belowTheFaces.MatchString(file) || faceOrTest.MatchString(file) {
			return
		}
		source, err := fs.ReadFile(checkout, file)
		must(t, err)
		tree, err := parser.ParseFile(token.NewFileSet(), file, source, 0)
		must(t, err)
		for node := range ast.Preorder(tree) {
			if text, ok := node.(*ast.BasicLit); ok && flagInText.MatchString(text.Value) {
				t.Errorf("%s spells a flag in %s; mention it as {name}", file, text.Value)
			}
		}
	})
}
