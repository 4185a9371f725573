package pdfimport

import (
	"bytes"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
)

// A token is a part of a content stream: a word, a name, a whole string or a bracket.
type token []byte

func (t token) isOperator() bool {
	switch string(t) {
	case "true", "false", "null":
		return false
	}
	return !isDelimiter(t[0]) && strings.IndexByte("0123456789+-.", t[0]) < 0
}

// name returns a name without its slash and escapes, and "" for any other token.
func (t token) name() string {
	if len(t) == 0 || t[0] != '/' {
		return ""
	}
	name, err := types.DecodeName(string(t[1:]))
	if err != nil {
		return string(t[1:])
	}
	return name
}

func isSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\f' || c == 0
}

func isDelimiter(c byte) bool {
	switch c {
	case '(', ')', '<', '>', '[', ']', '{', '}', '/', '%':
		return true
	}
	return false
}

// A tokenizer splits a content stream. pdfcpu's own parser of content tells
// neither the operators nor where they are.
type tokenizer struct {
	data []byte
	at   int
	// cutShort says that the data ended inside a string or an inline image.
	cutShort bool
}

// next returns the next token, which is part of the data, or nil at the end.
func (t *tokenizer) next() token {
	t.skipSpace()
	if t.at == len(t.data) {
		return nil
	}
	start, c := t.at, t.data[t.at]
	switch t.at++; {
	case c == '(':
		t.skipString()
	case (c == '<' || c == '>') && t.at < len(t.data) && t.data[t.at] == c:
		t.at++
	case c == '<':
		_, rest, closed := bytes.Cut(t.data[t.at:], []byte(">"))
		t.at, t.cutShort = len(t.data)-len(rest), !closed
	case c == '/' || !isDelimiter(c):
		t.skipWord(c != '/' && !token(t.data[start:t.at]).isOperator())
	}
	return t.data[start:t.at]
}

// skipWord ends a number at a letter, as readers do, since some programs leave out
// the space. No operator starts with e, and some numbers have an exponent.
func (t *tokenizer) skipWord(isNumber bool) {
	for ; t.at < len(t.data); t.at++ {
		if c := t.data[t.at]; isSpace(c) || isDelimiter(c) || isNumber && c > '9' && c != 'e' {
			return
		}
	}
}

// skipSpace skips comments too.
func (t *tokenizer) skipSpace() {
	for inComment := false; t.at < len(t.data); t.at++ {
		switch c := t.data[t.at]; {
		case c == '%' || c == '\n' || c == '\r':
			inComment = c == '%'
		case !inComment && !isSpace(c):
			return
		}
	}
}

func (t *tokenizer) skipString() {
	depth := 1
	for ; t.at < len(t.data) && depth > 0; t.at++ {
		switch t.data[t.at] {
		case '\\':
			t.at++
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	t.at, t.cutShort = min(t.at, len(t.data)), depth > 0
}
