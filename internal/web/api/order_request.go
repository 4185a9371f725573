package api

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/form"
	"github.com/tirada/tirada/internal/web/reply"
	"github.com/tirada/tirada/pkg/jobs"
)

// An orderRequest is an order as JSON, or as a form with files. Its options are checked
// by their kind and not by a schema, so that errors are those of the command line.
type orderRequest struct{ http *http.Request }

// Resolve implements [huma.Resolver].
func (in *orderRequest) Resolve(ctx huma.Context) []error {
	in.http, _ = humago.Unwrap(ctx)
	return nil
}

func (in *orderRequest) read() (app.Request, error) {
	request, err := in.readBody()
	if err != nil {
		return request, err
	}
	unnamed := maps.Clone(request.Files)
	for _, texts := range request.Values {
		for _, text := range texts {
			delete(unnamed, text)
		}
	}
	if names := slices.Sorted(maps.Keys(unnamed)); len(names) > 0 {
		return request, problem.BadInput(problem.Invalid(namedFiles, "no option names the file %.80q; name it in one, or leave it out", names[0]))
	}
	return request, nil
}

func (in *orderRequest) readBody() (app.Request, error) {
	switch contentType, _, _ := mime.ParseMediaType(in.http.Header.Get("Content-Type")); contentType {
	case "multipart/form-data":
		return readMultipart(in.http)
	case "application/json", "":
		// Windows saves JSON with a byte-order mark.
		return readJSON(transform.NewReader(in.http.Body, unicode.BOMOverride(transform.Nop)))
	default:
		return app.Request{}, reply.Refuse(http.StatusUnsupportedMediaType, "the body is %.60q; send Content-Type: application/json, or multipart/form-data", contentType)
	}
}

type jsonOrder struct {
	Kind    jobs.KindName   `json:"kind"`
	Order   *string         `json:"order"`
	Options json.RawMessage `json:"options"`
	Files   json.RawMessage `json:"files"`
}

func readJSON(body io.Reader) (app.Request, error) {
	var order jsonOrder
	if err := decodeWhole(body, &order); err != nil {
		return app.Request{}, err
	}
	request := app.NewRequest(order.Kind)
	if order.Order != nil {
		request.Add("order", *order.Order)
	}
	if err := addFiles(request, order.Files); err != nil {
		return app.Request{}, err
	}
	return request, addOptions(request, order.Options)
}

func addFiles(request app.Request, object []byte) error {
	files, err := objectOf(namedFiles, object, `{"words.txt":"cat\ndog"}`)
	for name, text := range files.ForEach {
		switch {
		case len(request.Files) == app.MaxValues:
			return form.ErrTooMany
		case text.Type != gjson.String || request.AddFile(name.Str, []byte(text.Str)) != name.Str:
			return problem.BadInput(problem.Invalid(namedFiles, "%.80q is not a plain name for a file with its text; leave any folder out, and give each name once", name.Str))
		}
	}
	return err
}

// objectOf returns the JSON object of a key, which is empty if the key is missing. Its
// members are read one at a time, so that too many are refused before they take memory.
func objectOf(key problem.Option, written []byte, example string) (gjson.Result, error) {
	object := gjson.ParseBytes(written)
	if len(written) > 0 && (!object.IsObject() || !json.Valid(written)) {
		return gjson.Result{}, problem.BadInput(problem.Invalid(key, "it is not a JSON object; write it as in %s", example))
	}
	return object, nil
}

// decodeWhole refuses a key that would otherwise be dropped, and text after the value.
func decodeWhole(body io.Reader, value *jsonOrder) error {
	decoder := json.NewDecoder(body)
	decoder.DisallowUnknownFields()
	err := decoder.Decode(value)
	if err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err == nil {
			err = errors.New("more follows the JSON value")
		}
	}
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrongType.Field != "" {
		return problem.BadInput(problem.Invalid(problem.Option(wrongType.Field), "it cannot be a JSON %s; see /api/openapi.json", wrongType.Value))
	}
	if key, isUnknown := strings.CutPrefix(err.Error(), "json: unknown field "); isUnknown {
		return problem.BadInput(problem.Invalid(problem.Option(strings.Trim(key, `"`)), "an order has no such key; put options inside options"))
	}
	return form.Unreadable(err)
}

// addOptions gives each value as the text that was written, so 007 and 1.50 stay as they
// are. It keeps a key that comes twice, which a map would drop in silence.
func addOptions(request app.Request, object []byte) error {
	options, err := objectOf("options", object, `{"series":500}`)
	count := 0
	for key, written := range options.ForEach {
		values := written.ForEach
		if !written.IsArray() {
			values = func(yield func(_, value gjson.Result) bool) { yield(key, written) }
		}
		for _, value := range values {
			switch count++; {
			case count > app.MaxValues:
				return form.ErrTooMany
			case value.Type == gjson.Null || value.Type == gjson.JSON:
				return problem.BadInput(problem.Invalid(problem.Option(key.Str), "%.40s is no value for it; give text, a number, true or false, or a list of those", value.Raw))
			case value.Type == gjson.String:
				request.Add(problem.Option(key.Str), value.Str)
			default:
				request.Add(problem.Option(key.Str), value.Raw)
			}
		}
	}
	return err
}

// namedFiles is the field of files that options refer to by name.
const namedFiles = "files"

// readMultipart takes "kind", "options" as JSON, and any option as a field or a file.
func readMultipart(r *http.Request) (app.Request, error) {
	posted, err := form.Read(r)
	if err != nil {
		return app.Request{}, err
	}
	request := app.NewRequest(jobs.KindName(posted.Get("kind")))
	posted.Del("kind")
	for _, file := range posted.Files {
		switch file.Field {
		case "options":
			posted.Add(file.Field, string(file.Data))
		case namedFiles:
			if request.AddFile(file.Name, file.Data) != file.Name {
				return app.Request{}, problem.BadInput(problem.Invalid(namedFiles, "two files are named %.80q; rename one", file.Name))
			}
		default:
			request.Add(problem.Option(file.Field), request.AddFile(file.Name, file.Data))
		}
	}
	if len(posted.Values["options"]) > 1 {
		return app.Request{}, problem.BadInput(problem.Invalid("options", "it takes one value, and has %d; keep one", len(posted.Values["options"])))
	}
	if err := addOptions(request, []byte(posted.Get("options"))); err != nil {
		return app.Request{}, err
	}
	posted.Del("options")
	for field, texts := range posted.Values {
		for _, text := range texts {
			request.Add(problem.Option(field), text)
		}
	}
	// An option may both name its file and be the field in which that came.
	for option, texts := range request.Values {
		if request.Files[texts[0]] != nil {
			request.Values[option] = slices.Compact(texts)
		}
	}
	return request, nil
}
