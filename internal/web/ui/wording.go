package ui

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/i18n"
)

// A wording puts messages into a reader's language, with options called by their labels.
type wording struct {
	*i18n.Language
	fields []options.Field
}

// of words a message whose options are written as flags.
func (w wording) of(english string) string { return sentence(w.withLabels(w.Message(english))) }

// ofError is [wording.of] for an error of this process.
func (w wording) ofError(err error) string { return w.of(problem.Flags.Describe(err)) }

// besideField words a message that will stand by an option's field, and so need not name it.
func (w wording) besideField(option problem.Option, english string) string {
	for prefix := problem.Flags(option) + ": "; strings.HasPrefix(english, prefix); {
		english = english[len(prefix):]
	}
	return w.of(english)
}

// withLabels rewords the flags in a text. One that is no field of the form stays a flag.
func (w wording) withLabels(text string) string {
	return problem.Notation(func(option problem.Option) string {
		if i := slices.IndexFunc(w.fields, func(f options.Field) bool { return f.Name == option }); i >= 0 {
			return w.T("“%s”", w.Text(w.fields[i].Label))
		}
		return problem.Flags(option)
	}).Reword(text)
}

func (w wording) help(field options.Field) string {
	help := strings.ReplaceAll(w.Text(field.Hint), "<max>", w.T("%d", field.Limit.Max))
	return w.withLabels(problem.Flags.Expand(help))
}

var startsWithName = regexp.MustCompile(`^\S*[./_:]|^[^:]*\.\w{2,5}:`)

// sentence gives a message a capital and a full stop. One that starts with a file's
// name or a path keeps its case.
func sentence(text string) string {
	if first, size := utf8.DecodeRuneInString(text); text != "" && !startsWithName.MatchString(text) {
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}
