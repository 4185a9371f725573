package compat

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The API's listing is Go source without bodies. Unlike the compiler's export
// data, it can be reviewed, holds no file paths, and suits every version of Go.
const apiHeading = `The declarations that pkg/ exported at commit %.7s.
Do not edit: "Compatibility" in docs/formats.md says how to write it again.

`

// parseAPI type-checks a listing. It takes unlisted packages from others.
func parseAPI(t *testing.T, listing string, others types.Importer) api {
	t.Helper()
	imports := &listingImporter{sources: map[string][]byte{}, checked: map[string]*types.Package{}, others: others}
	for _, file := range txtar.Parse([]byte(listing)).Files {
		imports.sources[modulePath+"/"+file.Name] = file.Data
	}
	parsed := api{imports: imports}
	for _, path := range slices.Sorted(maps.Keys(imports.sources)) {
		pkg, err := imports.Import(path)
		must(t, err)
		parsed.packages = append(parsed.packages, pkg)
	}
	return parsed
}

// A listingImporter type-checks each listed package once. Its keys are import paths.
type listingImporter struct {
	sources map[string][]byte
	checked map[string]*types.Package
	others  types.Importer
}

func (l *listingImporter) Import(path string) (*types.Package, error) {
	source, listed := l.sources[path]
	if !listed {
		return l.others.Import(path)
	}
	if pkg, ok := l.checked[path]; ok {
		return pkg, nil
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: l, IgnoreFuncBodies: true}
	pkg, err := config.Check(path, positions, []*ast.File{file}, nil)
	if err != nil {
		return nil, err
	}
	l.checked[path] = pkg
	return pkg, nil
}

// formatAPI reverses parseAPI.
func formatAPI(t *testing.T, a api) string {
	t.Helper()
	archive := txtar.Archive{Comment: fmt.Appendf(nil, apiHeading, releaseCommit)}
	for _, pkg := range a.packages {
		source, err := (&declarationPrinter{pkg: pkg, imported: map[string]bool{}}).file()
		must(t, err)
		archive.Files = append(archive.Files, txtar.File{Name: strings.TrimPrefix(pkg.Path(), modulePath+"/"), Data: append(source, '\n')})
	}
	return strings.TrimSuffix(string(txtar.Format(&archive)), "\n")
}

// A declarationPrinter prints the declarations of one package.
type declarationPrinter struct {
	pkg *types.Package
	// imported holds the paths of the packages that it has named so far.
	imported map[string]bool
}

var identifier = regexp.MustCompile(`\w+`)

// file returns what the package exports, and the unexported types which that mentions.
func (p *declarationPrinter) file() ([]byte, error) {
	scope := p.pkg.Scope()
	declarations := map[string]string{}
	var add func(name string)
	add = func(name string) {
		declarations[name] = p.declaration(scope.Lookup(name))
		for _, word := range identifier.FindAllString(declarations[name], -1) {
			if _, isType := scope.Lookup(word).(*types.TypeName); isType && declarations[word] == "" {
				add(word)
			}
		}
	}
	for _, name := range scope.Names() {
		if token.IsExported(name) {
			add(name)
		}
	}

	var source bytes.Buffer
	fmt.Fprintf(&source, "package %s\n\n", p.pkg.Name())
	for _, path := range slices.Sorted(maps.Keys(p.imported)) {
		fmt.Fprintf(&source, "import %q\n", path)
	}
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		fmt.Fprintf(&source, "\n%s\n", declarations[name])
	}
	return format.Source(source.Bytes())
}

func (p *declarationPrinter) declaration(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		if basic, ok := object.Type().(*types.Basic); ok && basic.Info()&types.IsUntyped != 0 {
			return fmt.Sprintf("const %s = %s", object.Name(), literal(object))
		}
		return fmt.Sprintf("const %s %s = %s", object.Name(), p.typeName(object.Type()), literal(object))
	case *types.Func:
		if object.Signature().TypeParams().Len() > 0 {
			return "func " + p.signature(object) + " {}" // The type checker insists on a body.
		}
		return "func " + p.signature(object)
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok && !object.IsAlias() {
			return p.namedType(named)
		}
		return fmt.Sprintf("type %s = %s", object.Name(), p.typeName(types.Unalias(object.Type())))
	default:
		return fmt.Sprintf("var %s %s", object.Name(), p.typeName(object.Type()))
	}
}

func (p *declarationPrinter) namedType(named *types.Named) string {
	lines := []string{fmt.Sprintf("type %s %s", p.typeName(named), p.definition(named.Underlying()))}
	for method := range named.Methods() {
		// An unexported method is listed too if it makes the type satisfy an interface.
		if method.Exported() || p.inInterface(method) {
			lines = append(lines, fmt.Sprintf("func (%s) %s", p.typeName(method.Signature().Recv().Type()), p.signature(method)))
		}
	}
	slices.Sort(lines[1:])
	return strings.Join(lines, "\n")
}

func (p *declarationPrinter) inInterface(method *types.Func) bool {
	return slices.ContainsFunc(p.pkg.Scope().Names(), func(name string) bool {
		declared := p.pkg.Scope().Lookup(name).Type()
		found, _, _ := types.LookupFieldOrMethod(declared, false, p.pkg, method.Name())
		return types.IsInterface(declared) && found != nil
	})
}

// definition gives each field or method a line of its own.
func (p *declarationPrinter) definition(underlying types.Type) string {
	switch underlying := underlying.(type) {
	case *types.Struct:
		return "struct {\n" + strings.Join(p.fields(underlying), "\n") + "\n}"
	case *types.Interface:
		var lines []string
		for embedded := range underlying.EmbeddedTypes() {
			lines = append(lines, p.typeName(embedded))
		}
		for method := range underlying.ExplicitMethods() {
			lines = append(lines, p.signature(method))
		}
		return "interface {\n" + strings.Join(lines, "\n") + "\n}"
	default:
		return p.typeName(underlying)
	}
}

// fields keeps one fact of the unexported fields: whether they forbid ==.
func (p *declarationPrinter) fields(s *types.Struct) []string {
	var lines []string
	forbidEquals := false
	for field := range s.Fields() {
		switch {
		case field.Embedded():
			lines = append(lines, p.typeName(field.Type()))
		case field.Exported():
			lines = append(lines, field.Name()+" "+p.typeName(field.Type()))
		case !types.Comparable(field.Type()):
			forbidEquals = true
		}
	}
	if forbidEquals {
		lines = append(lines, "_ [0]func()")
	}
	return lines
}

// madeUpName matches what the compiler calls the results of a function that
// ranges over an iterator. Such a name is not valid Go.
var madeUpName = regexp.MustCompile(`#\w+ `)

func (p *declarationPrinter) signature(function *types.Func) string {
	text := madeUpName.ReplaceAllString(p.typeName(function.Type()), "")
	return function.Name() + strings.TrimPrefix(text, "func")
}

func (p *declarationPrinter) typeName(typ types.Type) string {
	return types.TypeString(typ, func(pkg *types.Package) string {
		if pkg == p.pkg {
			return ""
		}
		p.imported[pkg.Path()] = true
		return pkg.Name()
	})
}

// literal returns an expression with a constant's exact value and kind.
func literal(c *types.Const) string {
	switch value := c.Val(); {
	case c.Type() == types.Typ[types.UntypedRune]:
		code, _ := constant.Int64Val(value)
		return strconv.QuoteRune(rune(code))
	case value.Kind() == constant.Float:
		return fmt.Sprintf("%s.0 / %s", constant.Num(value), constant.Denom(value))
	default:
		return value.ExactString()
	}
}
