package pdftest

import (
	"bytes"
	"iter"
	"net/url"
	"strings"
)

// maxSavedStates is how deep PDF 1.3 lets q and Q nest.
const maxSavedStates = 28

// drawing checks the operators of a page or a form.
func (p *preflight) drawing(where string, content []byte, resources any) {
	saved, inText, name := 0, false, ""
	for token := range tokens(content) {
		switch token {
		case "rg", "RG":
			p.require(false, "%s draws in RGB", where)
		case "q":
			saved++
			p.require(saved <= maxSavedStates, "%s nests q too deeply", where)
		case "Q":
			saved--
			p.require(saved >= 0, "%s has q and Q out of balance", where)
		case "BT", "ET":
			p.require(inText == (token == "ET"), "%s has BT and ET out of balance", where)
			inText = token == "BT"
		case "Tf":
			p.require(p.get(resources, "/Font", name) != nil, "%s uses the missing font %s", where, name)
		case "Do":
			p.require(p.get(resources, "/XObject", name) != nil, "%s uses the missing form or image %s", where, name)
		case "NaN", "+Inf", "-Inf":
			p.require(false, "%s has the number %s", where, token)
		default:
			if token[0] == '/' {
				name, _ = url.PathUnescape(strings.ReplaceAll(token, "#", "%")) // a name escapes bytes as a URL does
				p.names(where, name)
			}
		}
	}
	p.require(saved == 0, "%s has q and Q out of balance", where)
	p.require(!inText, "%s has BT and ET out of balance", where)
}

// tokens yields the operators, numbers and names of a content stream, and passes
// over its comments and strings, which may hold any of them.
func tokens(content []byte) iter.Seq[string] {
	const separators = " \t\r\n\f\x00[]<>{})"
	return func(yield func(string) bool) {
		for rest := content; len(rest) > 0; {
			switch {
			case rest[0] == '(':
				rest = afterString(rest)
			case rest[0] == '%':
				_, rest, _ = bytes.Cut(rest, []byte("\n"))
			case strings.IndexByte(separators, rest[0]) >= 0:
				rest = rest[1:]
			default:
				end := 1 + bytes.IndexAny(rest[1:], separators+"(/")
				if end == 0 {
					end = len(rest)
				}
				if !yield(string(rest[:end])) {
					return
				}
				rest = rest[end:]
			}
		}
	}
}

func afterString(content []byte) []byte {
	for i, open := 0, 0; i < len(content); i++ {
		switch content[i] {
		case '\\':
			i++
		case '(':
			open++
		case ')':
			if open--; open == 0 {
				return content[i+1:]
			}
		}
	}
	return nil
}
