package options

import (
	"encoding"
	"reflect"
	"strconv"
)

// Texts reverses [Field.Assign]: it returns the option's values as a user types them,
// or none if it is at its default.
func (f Field) Texts() []string {
	if f.IsList {
		var texts []string
		for _, element := range f.value.Seq2() {
			texts = append(texts, encode(element))
		}
		return texts
	}
	usual := reflect.New(f.value.Type()).Elem()
	if f.Default != "" {
		_ = decode(f.Default, usual) // WithDefaults has shown that it can be read.
	}
	if reflect.DeepEqual(f.value.Interface(), usual.Interface()) {
		return nil
	}
	return []string{encode(f.value)}
}

func encode(value reflect.Value) string {
	value = reflect.Indirect(value)
	if marshaler, ok := reflect.TypeAssert[encoding.TextMarshaler](value); ok {
		text, _ := marshaler.MarshalText() // That of an option never fails.
		return string(text)
	}
	switch value.Kind() {
	case reflect.Int:
		return strconv.FormatInt(value.Int(), 10)
	case reflect.Bool:
		return strconv.FormatBool(value.Bool())
	default:
		return value.String()
	}
}
