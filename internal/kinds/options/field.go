package options

import (
	"cmp"
	"encoding"
	"iter"
	"reflect"
	"regexp"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
)

// A Type is what sort of value an option takes.
type Type string

// A Path names one of the files that come with an order.
const (
	Text   Type = "text"
	Number Type = "number"
	Switch Type = "switch"
	Path   Type = "path"
)

// A Field describes one option. The package's comment says what its tags mean.
type Field struct {
	Name problem.Option
	Type Type
	// IsList says that it takes several values, and CommaSeparates that one text may
	// hold them all.
	IsList, CommaSeparates bool
	// IsRequired says that no order is without it.
	IsRequired bool
	// MayNameOrder is for a [Path] that may also be the name of a stored order.
	MayNameOrder bool
	// Help has its limit filled in. See [problem.Notation.Expand] for the rest.
	Help string
	// Hint is the help for a form, in which <max> still stands for the most of Limit.
	Hint                 string
	Limit                Limit
	Default, Placeholder string
	// Choices, if any, are all that [Field.Assign] takes.
	Choices []string

	Label, Group     string
	IsMain           bool
	Start, PasteName string
	Offers           []Offer
	Suggestions      []string

	value reflect.Value
}

// An Offer is a value that a form lets the user choose.
type Offer struct{ Value, Label string }

// Fields describes the options of a struct, in order.
func Fields(options Struct) []Field {
	var fields []Field
	for field, value := range leaves(reflect.ValueOf(options).Elem(), "") {
		f := describe(field, value)
		for _, limit := range options.Limits() {
			if limit.Option == f.Name {
				f.Limit, f.Help = limit, strings.ReplaceAll(f.Help, "<max>", phrase.Grouped(limit.Max))
			}
		}
		fields = append(fields, f)
	}
	return fields
}

func describe(field leaf, value reflect.Value) Field {
	tag, name := field.Tag.Get, field.Tag.Get("name")
	f := Field{
		Name: problem.Option(name), Type: field.optionType(), IsRequired: field.has("arg") || field.has("required"), MayNameOrder: field.has("order-or-path") && !field.has("offer"),
		IsList: value.Kind() == reflect.Slice, CommaSeparates: tag("sep") != "none" && !field.has("arg"),
		Help: tag("help"), Hint: tag("help"), Default: tag("default"), Placeholder: tag("placeholder"), Choices: split(tag("enum"), ","),
		Label: cmp.Or(tag("label"), strings.ToUpper(name[:1])+strings.ReplaceAll(name[1:], "-", " ")), Group: field.group,
		IsMain: field.has("main"), Start: tag("start"), PasteName: tag("paste"), Suggestions: split(tag("suggest"), "|"),
		value: value,
	}
	if field.has("hint") {
		f.Hint = tag("hint")
	}
	offers := split(tag("offer"), "|")
	if offers == nil {
		offers = f.Choices
	}
	for _, offer := range offers {
		value, label, _ := strings.Cut(offer, "=")
		f.Offers = append(f.Offers, Offer{value, cmp.Or(label, value)})
	}
	return f
}

func split(list, separator string) []string {
	if list == "" {
		return nil
	}
	return strings.Split(list, separator)
}

// A leaf is a field that is one option, with the heading that it stands under.
type leaf struct {
	reflect.StructField
	group string
}

func (l leaf) has(key string) bool {
	_, found := l.Tag.Lookup(key)
	return found
}

var pathPlaceholder = regexp.MustCompile(`\b(FILE|PATH|DIR)\b`)

func (l leaf) optionType() Type {
	t := l.Type
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	switch {
	case l.has("paste"), pathPlaceholder.MatchString(l.Tag.Get("placeholder")) && !l.has("offer"):
		return Path
	case reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()):
		return Text
	case t.Kind() == reflect.Int:
		return Number
	case t.Kind() == reflect.Bool:
		return Switch
	default:
		return Text
	}
}

// leaves yields the fields of a struct, and in place of an embedded one its own.
func leaves(options reflect.Value, group string) iter.Seq2[leaf, reflect.Value] {
	return func(yield func(leaf, reflect.Value) bool) {
		for field, value := range options.Fields() {
			own := leaf{field, cmp.Or(field.Tag.Get("group"), group)}
			if !own.has("embed") {
				if !yield(own, value) {
					return
				}
				continue
			}
			for inner, value := range leaves(value, own.group) {
				if !yield(inner, value) {
					return
				}
			}
		}
	}
}
