package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Request is an order as text, the way that a form or the API gives it. Its options
// can name no file but its own.
type Request struct {
	Kind jobs.KindName
	// Values has the text of each option that was given, the common ones included.
	Values map[problem.Option][]string
	Files  fstest.MapFS
	// Warnings tell what a repeat may lack, since its order did not record it.
	Warnings problem.Warnings
}

// NewRequest returns a request with no options.
func NewRequest(kind jobs.KindName) Request {
	return Request{Kind: kind, Values: map[problem.Option][]string{}, Files: fstest.MapFS{}}
}

// Add gives an option one more value.
func (r Request) Add(option problem.Option, text string) {
	r.Values[option] = append(r.Values[option], text)
}

// AddFile stores a file as [userfile.Add] does, and returns its path.
func (r Request) AddFile(name string, data []byte) string { return userfile.Add(r.Files, name, data) }

// Fields describes all that a request of a kind may say.
func (a App) Fields(kind jobs.KindName) ([]options.Field, error) {
	set, err := a.NewOptions(kind)
	if err != nil {
		return nil, err
	}
	return fieldsOf(set, new(CommonOptions)), nil
}

func fieldsOf(set options.Set, common *CommonOptions) []options.Field {
	return append(options.Fields(set), options.Fields(common)...)
}

// Draft is [NewDraft] for a request. Where several values cannot be read, the error
// joins one for each; see [problem.Each].
func (a App) Draft(ctx context.Context, request Request) (Draft, error) {
	set, common, err := a.optionsOf(request)
	if err != nil {
		return Draft{}, err
	}
	draft, err := NewDraft(ctx, set, *common, request.Files)
	fields := options.Fields(set)
	for i, warning := range draft.Warnings {
		if warning.Option == "" {
			draft.Warnings[i].Option = request.optionAt(fields, warning.Place)
		}
	}
	return draft, err
}

// optionAt returns the option in whose file a place such as "words.txt:7" lies, or "".
func (r Request) optionAt(fields []options.Field, place string) problem.Option {
	holdsPlace := func(path string) bool {
		rest, found := strings.CutPrefix(place, path)
		return found && (rest == "" || rest[0] == ':' || rest[0] == '/')
	}
	for _, field := range fields {
		if field.Type == options.Path && slices.ContainsFunc(r.Values[field.Name], holdsPlace) {
			return field.Name
		}
	}
	return ""
}

func (a App) optionsOf(request Request) (options.Set, *CommonOptions, error) {
	set, err := a.NewOptions(request.Kind)
	if err != nil {
		return nil, nil, err
	}
	var common CommonOptions
	var faults []error
	fields := fieldsOf(set, &common)
	for _, option := range slices.Sorted(maps.Keys(request.Values)) {
		faults = append(faults, cmp.Or(assign(fields, option, request.Values[option]), request.checkRereading(option)))
	}
	return set, &common, problem.BadInput(errors.Join(faults...))
}

func assign(fields []options.Field, option problem.Option, texts []string) error {
	i := slices.IndexFunc(fields, func(f options.Field) bool { return f.Name == option })
	switch {
	case i < 0:
		return unknownOption(fields, option)
	case tooMany(fields[i], texts):
		return problem.Invalid(option, "it has more than %d values; give fewer", MaxValues)
	case len(texts) > 1 && !fields[i].IsList:
		return problem.Invalid(option, "it takes one value, and has %d; keep one", len(texts))
	}
	for _, text := range texts {
		if err := fields[i].Assign(text); err != nil {
			return err
		}
	}
	return nil
}

// maxReread is how many bytes an option may have read again, by naming files more than once.
const maxReread = 1 << 20

// checkRereading keeps a small request from taking long.
func (r Request) checkRereading(option problem.Option) error {
	named, reread := map[string]bool{}, 0
	for _, text := range r.Values[option] {
		if file := r.Files[text]; file != nil && named[text] {
			if reread += len(file.Data); reread > maxReread {
				return problem.Invalid(option, "%.80q is named again and again; name it once", text)
			}
		}
		named[text] = true
	}
	return nil
}

// MaxValues is the most values of an option, and the most fields and files of a request. It
// allows a pack that has a file for each of some thousands of levels.
const MaxValues = 10_000

// tooMany counts the values of a list before they take memory.
func tooMany(field options.Field, texts []string) bool {
	count := len(texts)
	if field.IsList && field.CommaSeparates {
		for _, text := range texts {
			count += strings.Count(text, ",")
		}
	}
	return count > MaxValues
}

func unknownOption(fields []options.Field, option problem.Option) error {
	option = problem.Option(fmt.Sprintf("%.40s", option))
	known := make([]problem.Option, len(fields))
	for i, field := range fields {
		known[i] = field.Name
	}
	if nearest := problem.Nearest(string(option), known); nearest != "" {
		return problem.Invalid(option, "there is no such option; did you mean %s?", nearest)
	}
	return problem.Invalid(option, "orders of this kind have no such option; leave it out")
}
