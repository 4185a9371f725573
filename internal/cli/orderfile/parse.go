package orderfile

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

const (
	syntaxAdvice = `write each option on its own line, unindented, as in "series: 100"`
	quoteAdvice  = "put the whole value in single quotes"
)

// An entry is a key of the file, with its text or texts as they were written.
type entry struct {
	key    string
	line   int
	values []string // one, unless isList
	isList bool
	doubt  string // why a value may not be what was meant, or ""
}

type lineError struct {
	line  int
	cause error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

func faultAt(t *token.Token, format string, args ...any) error {
	return lineError{t.Position.Line, fmt.Errorf(format, args...)}
}

// parse reads a YAML mapping whose values are scalars or lists of scalars. It
// works on the syntax tree, where 007 is not yet 7 and no alias is expanded.
func parse(text string) ([]entry, error) {
	text = tidy(text)
	tokens := lexer.Tokenize(text)
	if err := precheck(text, tokens); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if fault, ok := errors.AsType[yaml.Error](err); ok && fault.GetToken() != nil {
		return nil, faultAt(fault.GetToken(), "not valid YAML (%.80s); %s, and put text with punctuation in single quotes",
			strings.Join(strings.Fields(fault.GetMessage()), " "), syntaxAdvice)
	}
	if err != nil {
		return nil, lineError{1, errors.New("not valid YAML; " + syntaxAdvice)}
	}
	var entries []entry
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
			return nil, faultAt(body.GetToken(), "this is not an option; %s", syntaxAdvice)
		}
	}
	return entries, nil
}

func entriesOf(mapping *ast.MappingNode) ([]entry, error) {
	var entries []entry
	for _, pair := range mapping.Values {
		at := pair.Key.GetToken()
		key, ok := textOf(pair.Key)
		if !ok {
			return nil, faultAt(at, "this is not an option; %s", syntaxAdvice)
		}
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.key == key }); i >= 0 {
			return nil, faultAt(at, "%.40q is already set on line %d; keep one of the two", key, entries[i].line)
		}
		e, nodes := entry{key: key, line: at.Position.Line}, []ast.Node{pair.Value}
		if list, ok := pair.Value.(*ast.SequenceNode); ok {
			e.isList, nodes = true, list.Values
		}
		for _, node := range nodes {
			text, err := valueOf(node)
			if err != nil {
				return nil, faultAt(at, "%.40q %w", key, err)
			}
			e.values = append(e.values, text)
			e.doubt = cmp.Or(e.doubt, doubtAbout(node.GetToken()))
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
		return "", fmt.Errorf("has options or lists inside it; %s, or %s", syntaxAdvice, quoteAdvice)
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
