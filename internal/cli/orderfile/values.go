package orderfile

import (
	"encoding"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

// valueFor returns an entry's value in the form that kong decodes for the flag.
func (f *file) valueFor(flag *kong.Flag, e entry) (any, error) {
	takesList := flag.IsSlice() || strings.Contains(flag.PlaceHolder, ",")
	if e.isList && !takesList {
		return nil, fmt.Errorf("%s takes one value, not a list; put it in quotes if the brackets belong to it", e.key)
	}
	values := slices.Clone(e.values)
	if flag.IsSlice() && !e.isList {
		values = kong.SplitEscaped(values[0], flag.Tag.Sep)
	}
	for i, text := range values {
		if flag.IsSlice() && !e.isList {
			text = strings.TrimSpace(text)
		}
		var err error
		if values[i], err = f.spell(flag, text); err != nil {
			return nil, err
		}
	}
	const noSeparator = -1
	switch {
	case !flag.IsSlice():
		return strings.Join(values, ","), nil
	case flag.Tag.Sep != noSeparator:
		return kong.JoinEscaped(values, flag.Tag.Sep), nil
	}
	list := make([]any, len(values))
	for i, text := range values {
		list[i] = text
	}
	return list, nil
}

var (
	wholeNumber = regexp.MustCompile(`^([+-]?)0*(\d+)$`)
	truths      = map[string]string{"true": "true", "yes": "true", "on": "true", "1": "true", "false": "false", "no": "false", "off": "false", "0": "false"}
)

// spell returns one value as it would be typed on the command line.
func (f *file) spell(flag *kong.Flag, text string) (string, error) {
	switch {
	case flag.IsBool():
		if truth, ok := truths[strings.ToLower(text)]; ok {
			return truth, nil
		}
		return "", fmt.Errorf("%s is true or false, not %.40q", flag.Name, text)
	case isInteger(flag):
		// Without its leading zeros, since kong would read 000100 as octal.
		if m := wholeNumber.FindStringSubmatch(text); m != nil {
			return m[1] + m[2], nil
		}
		return "", fmt.Errorf("%s is a whole number, not %.40q; write it in digits alone, such as 10000", flag.Name, text)
	case flag.PlaceHolder == "URL" && strings.Contains(text, "@"):
		return "", fmt.Errorf("%s has a password or token in it, and order files get copied and shared; %s", flag.Name, secretAdvice(flag))
	case isPath(flag):
		return f.resolve(text), nil
	}
	return text, nil
}

// isInteger is false for types that only store their value as an integer, such
// as a duration or a length.
func isInteger(flag *kong.Flag) bool {
	t := flag.Target.Type()
	for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice && t.Name() == "" {
		t = t.Elem()
	}
	switch reflect.New(t).Interface().(type) {
	case encoding.TextUnmarshaler, kong.MapperValue, fmt.Stringer:
		return false
	}
	return reflect.Int <= t.Kind() && t.Kind() <= reflect.Uint64
}

var pathPlaceholder = regexp.MustCompile(`^(FILE|PATH|DIR)\b`)

func isPath(flag *kong.Flag) bool {
	return pathPlaceholder.MatchString(flag.PlaceHolder) ||
		slices.Contains([]string{"path", "existingfile", "existingdir"}, flag.Tag.Type)
}

// resolve makes a relative path start from the file's folder, so that an order
// means the same wherever it is run.
func (f *file) resolve(path string) string {
	switch {
	case path == "" || filepath.IsAbs(path) || strings.Contains(path, "://"):
		return path
	case strings.HasPrefix(path, "~/"): // no shell has seen it
		return kong.ExpandPath(path)
	}
	return filepath.Join(filepath.Dir(f.path), path)
}
