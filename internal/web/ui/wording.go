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

// asFlag is the notation of the text that collectors store and send, and so the one in
// which messages are translated.
var asFlag problem.Notation = func(option problem.Option) string { return "--" + string(option) }

// flagMention also matches a quotation, so that a flag in a user's own text is passed over.
var flagMention = regexp.MustCompile(`\B--[a-z][a-z0-9-]*|\B"(?:[^"\\]|\\.)*"`)

// A wording puts messages into a reader's language, with options called by their labels.
type wording struct {
	*i18n.Language
	fields []options.Field
}

// of words a message whose options are written as flags.
func (w wording) of(english string) string { return sentence(w.withLabels(w.Message(english))) }

// besideField words a message that will stand by an option's field, and so need not name it.
func (w wording) besideField(option problem.Option, english string) string {
	for prefix := asFlag(option) + ": "; strings.HasPrefix(english, prefix); {
		english = english[len(prefix):]
	}
	return w.of(english)
}

func (w wording) withLabels(text string) string {
	return flagMention.ReplaceAllStringFunc(text, func(flag string) string {
		if i := slices.IndexFunc(w.fields, func(f options.Field) bool { return asFlag(f.Name) == flag }); i >= 0 {
			return w.T("“%s”", w.Text(w.fields[i].Label))
		}
		return flag
	})
}

func (w wording) help(field options.Field) string {
	help := strings.ReplaceAll(w.Text(field.Hint), "<max>", w.T("%d", field.Limit.Max))
	return w.withLabels(asFlag.Expand(help))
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
