package orderfile

import (
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
	"github.com/tirada/tirada/pkg/jobs"

	"github.com/alecthomas/kong"
)

// textsFor returns an entry's values as they would be typed for the flag.
func (f *file) textsFor(flag *kong.Flag, e orderyaml.Entry) ([]string, error) {
	takesList := flag.IsSlice() || strings.Contains(flag.PlaceHolder, ",")
	if e.IsList && !takesList {
		return nil, fmt.Errorf("%s takes one value, not a list; put it in quotes if the brackets belong to it", e.Key)
	}
	values := slices.Clone(e.Values)
	if flag.IsSlice() && !e.IsList {
		values = kong.SplitEscaped(values[0], flag.Tag.Sep)
	}
	for i, text := range values {
		if flag.IsSlice() && !e.IsList {
			text = strings.TrimSpace(text)
		}
		var err error
		if values[i], err = f.asTyped(flag, text); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// valueFor returns an entry's value in the form that kong decodes for the flag.
func (f *file) valueFor(flag *kong.Flag, e orderyaml.Entry) (any, error) {
	const noSeparator = -1
	values, err := f.textsFor(flag, e)
	switch {
	case err != nil:
		return nil, err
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

// tryValue returns the error that kong would give for a value later, when its
// line is no longer known.
func tryValue(flag *kong.Flag, value any) error {
	if text, isText := value.(string); isText && flag.Enum != "" && !flag.EnumMap()[text] {
		return fmt.Errorf("--%s must be one of %s, not %.40q", flag.Name, strings.Trim(flag.Enum, ","), text)
	}
	trial := *flag.Value // Parse marks its receiver as set.
	target := reflect.New(flag.Target.Type()).Elem()
	if err := trial.Parse(kong.Scan().PushTyped(value, kong.FlagValueToken), target); err != nil {
		return err
	}
	if checked, ok := reflect.TypeAssert[interface{ Validate() error }](target); ok {
		if err := checked.Validate(); err != nil {
			return fmt.Errorf("--%s: %w", flag.Name, err)
		}
	}
	return nil
}

// asTyped returns one value as it would be typed on the command line.
func (f *file) asTyped(flag *kong.Flag, text string) (string, error) {
	switch {
	case flag.IsBool():
		on, err := options.ParseSwitch(text)
		return strconv.FormatBool(on), problem.In(problem.Option(flag.Name), err)
	case flag.PlaceHolder == "URL" && strings.Contains(text, "@"):
		return "", fmt.Errorf("%s has a password or token in it, and order files get copied and shared; %s", flag.Name, secretAdvice(flag))
	case isPath(flag), flag.Tag.Has(orderOrPathTag) && !canNameOrder(text):
		return f.resolve(text), nil
	}
	return text, nil
}

// orderOrPathTag marks an option whose value is a path, unless it can be an order's name.
const orderOrPathTag = "order-or-path"

func canNameOrder(text string) bool { return jobs.Name(text).Validate() == nil }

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
