package options

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/problem"
)

// WithDefaults gives each option of a new set its default, and returns the set.
// A list stays empty, since [Field.Assign] adds to it; its kind reads that as the default.
// A default that its own option refuses is a bug, and panics.
func WithDefaults[S Set](set S) S {
	for _, field := range Fields(set) {
		if field.Default == "" || field.value.Kind() == reflect.Slice {
			continue
		}
		if err := field.assign(field.Default); err != nil {
			panic(fmt.Sprintf("the default of %s: %v", field.Name, err))
		}
	}
	return set
}

// Assign sets the option from text as a user types it, or adds to it if it is a list.
func (f Field) Assign(text string) error { return problem.In(f.Name, f.assign(text)) }

func (f Field) assign(text string) error {
	if f.Choices != nil && !slices.Contains(f.Choices, text) {
		return problem.Errorf("unknown value %.40q; use %s", text, strings.Join(f.Choices, " or "))
	}
	if f.value.Kind() != reflect.Slice {
		return decode(text, f.value)
	}
	texts := []string{text}
	if f.CommaSeparates {
		texts = strings.Split(text, ",")
		for i := range texts {
			texts[i] = strings.TrimSpace(texts[i])
		}
	}
	for _, text := range texts {
		element := reflect.New(f.value.Type().Elem()).Elem()
		if err := decode(text, element); err != nil {
			return err
		}
		f.value.Set(reflect.Append(f.value, element))
	}
	return nil
}

func decode(text string, target reflect.Value) error {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	if unmarshaler, ok := reflect.TypeAssert[encoding.TextUnmarshaler](target.Addr()); ok {
		return unmarshaler.UnmarshalText([]byte(text))
	}
	switch target.Kind() {
	case reflect.Int:
		n, err := ParseNumber(text)
		target.SetInt(int64(n))
		return err
	case reflect.Bool:
		on, err := ParseSwitch(text)
		target.SetBool(on)
		return err
	default:
		target.SetString(text)
		return nil
	}
}

// ParseNumber reads a whole number. It is always decimal, since the serial 000100,
// as it is printed on a card, is not octal for 64.
func ParseNumber(text string) (int, error) {
	switch n, err := strconv.Atoi(strings.TrimSpace(text)); {
	case errors.Is(err, strconv.ErrRange):
		return 0, problem.Errorf("%.40s is far too large", text)
	case err != nil:
		return 0, problem.Errorf("%.40q is not a whole number; write digits alone, as in 10000", text)
	default:
		return n, nil
	}
}

// ParseSwitch reads the value of an option that is on or off.
func ParseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	default:
		return false, fmt.Errorf("%.40q is neither true nor false", text)
	}
}
