package pack

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// An object is a JSON object as it was written: with its keys in their order and
// spelling, and its values undecoded. A key is found in any letter case, and of
// two the last holds, as in package json.
type object []member

type member struct {
	key string
	// value is valid JSON.
	value string
}

// objectOf splits valid JSON. Anything but an object has no members.
func objectOf(text string) (o object) {
	if parsed := gjson.Parse(text); parsed.IsObject() {
		for key, value := range parsed.ForEach {
			o = append(o, member{key.Str, value.Raw})
		}
	}
	return o
}

// elementsOf splits valid JSON. Anything but an array has no elements.
func elementsOf(text string) (elements []string) {
	if parsed := gjson.Parse(text); parsed.IsArray() {
		for _, value := range parsed.ForEach {
			elements = append(elements, value.Raw)
		}
	}
	return elements
}

func isObject(value string) bool { return strings.HasPrefix(value, "{") }
func isArray(value string) bool  { return strings.HasPrefix(value, "[") }
func isString(value string) bool { return strings.HasPrefix(value, `"`) }

// stringOf returns "" for anything but a string.
func stringOf(value string) string { return gjson.Parse(value).Str }

func quote(text string) string {
	// Most are the keys of tiles, of which a pack has millions.
	if !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return `"` + text + `"`
	}
	quoted, _ := json.Marshal(text) // Any string can be written.
	return string(quoted)
}

func arrayOf(elements []string) string { return "[" + strings.Join(elements, ",") + "]" }

func compact(value string) string {
	var text bytes.Buffer
	if !strings.ContainsAny(value, " \t\r\n") || json.Compact(&text, []byte(value)) != nil {
		return value
	}
	return text.String()
}

func (o object) index(key string) int {
	for i, m := range slices.Backward(o) {
		if strings.EqualFold(m.key, key) {
			return i
		}
	}
	return -1
}

// get returns "" if there is no such key.
func (o object) get(key string) string {
	if i := o.index(key); i >= 0 {
		return o[i].value
	}
	return ""
}

func (o object) has(key string) bool { return o.index(key) >= 0 }

// set leaves a key that is there in its place and its spelling, and there once.
func (o *object) set(key, value string) {
	i := o.index(key)
	if i < 0 {
		*o = append(*o, member{key, value})
		return
	}
	(*o)[i].value = value
	before := (*o)[:i]
	before.take(key)
	*o = slices.Concat(before, (*o)[i:])
}

// take removes a key, and returns what [object.get] would have.
func (o *object) take(key string) string {
	value := o.get(key)
	*o = slices.DeleteFunc(*o, func(m member) bool { return strings.EqualFold(m.key, key) })
	return value
}

// String returns the object as JSON on one line.
func (o object) String() string {
	text := append(make([]byte, 0, 64), '{')
	for i, m := range o {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(append(text, quote(m.key)...), ':'), compact(m.value)...)
	}
	return string(append(text, '}'))
}
