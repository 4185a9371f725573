// Package orderyaml is the syntax of order files: a YAML mapping of options to text, or
// to lists of text. It knows no option.
package orderyaml

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// MaxBytes is a hundred times the size of an order that sets every option.
const MaxBytes = 64 << 10

const (
	// SyntaxAdvice is the cure for a file that is not a list of options.
	SyntaxAdvice = `write each option on its own line, unindented, as in "series: 100"`
	quoteAdvice  = "put the whole value in single quotes"
)

// An Entry is a key of the file, with its text or texts as they were written.
type Entry struct {
	Key    string
	Line   int
	Values []string // one, unless IsList
	IsList bool
	Doubt  string // why a value may not be what was meant, or ""
}

// A LineError is a fault in one line of a file.
type LineError struct {
	Line  int
	Cause error
}

func (e LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }

func faultAt(t *token.Token, format string, args ...any) error {
	return LineError{t.Position.Line, fmt.Errorf(format, args...)}
}

// Parse reads a YAML mapping whose values are scalars or lists of scalars. It
// works on the syntax tree, where 007 is not yet 7 and no alias is expanded.
func Parse(text string) ([]Entry, error) {
	text = tidy(text)
	tokens := lexer.Tokenize(text)
	if err := precheck(text, tokens); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
		return nil, faultAt(fault.GetToken(), "not valid YAML (%.80s); %s, and put text with punctuation in single quotes",
			strings.Join(strings.Fields(fault.GetMessage()), " "), SyntaxAdvice)
	}
	if err != nil {
		return nil, LineError{1, errors.New("not valid YAML; " + SyntaxAdvice)}
	}
	var entries []Entry
	for _, document := range tree.Docs {
		switch body := document.Body.(type) {
		case nil, *ast.DirectiveNode:
		case *ast.MappingNode:
			if entries != nil {
				return nil, faultAt(body.Start, "a second YAML document starts here; keep one order in each file")
			}
			if entries, err = entriesOf(body); err != nil {
				return nil, err
			}
		default:
			return nil, faultAt(body.GetToken(), "this is not an option; %s", SyntaxAdvice)
		}
	}
	return entries, nil
}

func entriesOf(mapping *ast.MappingNode) ([]Entry, error) {
	var entries []Entry
	for _, pair := range mapping.Values {
		at := pair.Key.GetToken()
		key, ok := textOf(pair.Key)
		if !ok {
			return nil, faultAt(at, "this is not an option; %s", SyntaxAdvice)
		}
		if i := slices.IndexFunc(entries, func(e Entry) bool { return e.Key == key }); i >= 0 {
			return nil, faultAt(at, "%.40q is already set on line %d; keep one of the two", key, entries[i].Line)
		}
		e, nodes := Entry{Key: key, Line: at.Position.Line}, []ast.Node{pair.Value}
		if list, ok := pair.Value.(*ast.SequenceNode); ok {
			e.IsList, nodes = true, list.Values
		}
		for _, node := range nodes {
			text, err := valueOf(node)
			if err != nil {
				return nil, faultAt(at, "%.40q %w", key, err)
			}
			e.Values = append(e.Values, text)
			e.Doubt = cmp.Or(e.Doubt, doubtAbout(node.GetToken()))
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func valueOf(node ast.Node) (string, error) {
	text, ok := textOf(node)
	switch {
	case node.GetToken().Type == token.ImplicitNullType:
		return "", errors.New(`lacks a value; give one, write "" for none, or remove the line`)
	case !ok:
		return "", fmt.Errorf("has options or lists inside it; %s, or %s", SyntaxAdvice, quoteAdvice)
	case node.GetToken().Type == token.DoubleQuoteType && strings.ContainsFunc(text, unicode.IsControl):
		// As in "C:\art\tree.png".
		return "", errors.New("has a backslash that double quotes turn into a control character; use single quotes")
	case strings.Contains(strings.Trim(node.GetToken().Origin, " \t\n"), "\t"):
		// The parser would drop it, and join the words on either side.
		return "", errors.New("has a tab inside its value; use a space")
	}
	return text, nil
}

// textOf returns a scalar as it was written, less its quotes.
func textOf(node ast.Node) (string, bool) {
	switch node := node.(type) {
	case *ast.LiteralNode:
		return strings.TrimRight(node.Value.Value, "\n"), true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.NullNode, *ast.InfinityNode, *ast.NanNode:
		return node.GetToken().Value, true
	}
	return "", false
}
