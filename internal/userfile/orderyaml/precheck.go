package orderyaml

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/token"
)

// maxTokens allows lists of about a thousand values. It also bounds nesting,
// whose cost in the parser grows with its square.
const maxTokens = 2000

var (
	tabIndent = regexp.MustCompile(`(?m)^ *\t`)
	// idleTabs indent nothing or a comment. YAML allows them; the parser does not.
	idleTabs = regexp.MustCompile(`(?m)^ *\t[ \t]*(#|$)`)
	// lineStart is the indent, and any dash or key with the spaces after it.
	lineStart = regexp.MustCompile(`(?m)^[ \x{A0}]*(?:(?:-|[\w-]+:)[ \x{A0}]+)?`)
)

// tidy mends white space whose meaning is plain, such as the no-break spaces in
// an order that was copied from a web page or an email.
func tidy(text string) string {
	text = lineStart.ReplaceAllStringFunc(text, func(start string) string { return strings.ReplaceAll(start, "\u00a0", " ") })
	return idleTabs.ReplaceAllString(text, "$1")
}

// precheck refuses, before parsing, what YAML would read otherwise than people
// mean it, or would explain badly.
func precheck(text string, tokens token.Tokens) error {
	if at := tabIndent.FindStringIndex(text); at != nil {
		return LineError{1 + strings.Count(text[:at[0]], "\n"), errors.New("the line is indented with a tab, which YAML forbids; use spaces")}
	}
	if len(tokens) > maxTokens {
		return faultAt(tokens[maxTokens], "the file has more than about %d values; shorten it", maxTokens/2)
	}
	for _, t := range tokens {
		switch {
		case t.Type == token.AnchorType || t.Type == token.AliasType || t.Type == token.TagType:
			return faultAt(t, "a value that starts with %.1s is a YAML anchor, alias or tag, which order files do not use; %s", t.Value, quoteAdvice)
		case t.Type == token.CommentType && cutsValueShort(t):
			return faultAt(t, "YAML would drop %.40q as a comment; %s, or put a space after the # if it is one", "#"+t.Value, quoteAdvice)
		}
	}
	return nil
}

// cutsValueShort reports whether a comment looks like the end of the value
// before it, as in "title: Game #1".
func cutsValueShort(comment *token.Token) bool {
	before := comment.Prev
	if before == nil || before.Position.Line != comment.Position.Line || comment.Value == "" || strings.ContainsAny(comment.Value[:1], " \t") {
		return false
	}
	return before.Type != token.SingleQuoteType && before.Type != token.DoubleQuoteType && before.Type != token.SequenceEndType
}
