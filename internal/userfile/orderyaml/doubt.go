package orderyaml

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/token"
)

var (
	startsWithNumber = regexp.MustCompile(`^\s*\d`)
	// optionLine is a further line that looks like "price:5" or "price = 5".
	optionLine = regexp.MustCompile(`\n\s*([\w-]+ ?[:=].*)`)
)

// doubtAbout says why YAML's reading of unquoted text may surprise its writer, or
// returns "". Either reading may be the one that was meant, so neither is refused.
func doubtAbout(value *token.Token) string {
	if value.Type != token.StringType {
		return ""
	}
	if line := optionLine.FindStringSubmatch(strings.TrimSpace(value.Origin)); line != nil {
		return fmt.Sprintf("takes in the indented line %.40q; if that is an option, %s", line[1], SyntaxAdvice)
	}
	// As in "footer: License # 12345".
	if next := value.Next; next != nil && next.Type == token.CommentType && next.Position.Line == value.Position.Line && startsWithNumber.MatchString(next.Value) {
		return fmt.Sprintf("ends before %.40q, which YAML drops as a comment; if it is not one, %s", "#"+next.Value, quoteAdvice)
	}
	return ""
}
