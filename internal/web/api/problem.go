package api

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/web/reply"
)

// A Problem is the body of every error, as RFC 9457 has it.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail"`
	// Option repeats that of the first of Errors.
	Option   problem.Option `json:"option,omitzero" doc:"The option or field to change, if one is at fault."`
	Errors   []Message      `json:"errors,omitzero" doc:"Each option or field that is at fault."`
	Warnings []Message      `json:"warnings,omitzero" doc:"What was skipped or assumed before the error, which may explain it."`
	Night    *Night         `json:"night,omitzero" doc:"With status 409, the game night as it stands."`
}

// A Message is an error or a warning.
type Message struct {
	Option  problem.Option `json:"option,omitzero"`
	Message string         `json:"message"`
}

const problemType = "application/problem+json"

func (p *Problem) Error() string { return p.Detail }

// GetStatus implements [huma.StatusError].
func (p *Problem) GetStatus() int { return p.Status }

// GetHeaders implements [huma.HeadersError].
func (p *Problem) GetHeaders() http.Header { return reply.Headers(p.Status) }

// ContentType implements [huma.ContentTypeFilter].
func (*Problem) ContentType(string) string { return problemType }

func problemOf(ctx context.Context, err error) *Problem {
	if known, ok := errors.AsType[*Problem](err); ok {
		return known
	}
	return newProblem(reply.Status(ctx, err), describe(err), problem.Each(err))
}

// describe writes options by their names. A collector has already written them as flags.
func describe(err error) string {
	if errors.As(err, new(*wire.Refusal)) {
		return problem.Plain.Reword(err.Error())
	}
	return problem.Plain.Describe(err)
}

func newProblem(status int, detail string, faults []error) *Problem {
	p := &Problem{Title: http.StatusText(status), Status: status, Detail: detail}
	for _, fault := range faults {
		if option := problem.OptionOf(fault); option != "" {
			p.Errors = append(p.Errors, Message{option, describe(fault)})
			p.Option = p.Errors[0].Option
		}
	}
	return p
}

// withWarnings returns an error that also tells what was warned of before it.
func withWarnings(ctx context.Context, err error, warnings problem.Warnings) error {
	p := problemOf(ctx, err)
	if len(warnings) > 0 {
		p.Warnings = messagesOf(warnings)
	}
	return p
}

func messagesOf(warnings problem.Warnings) []Message {
	messages := make([]Message, len(warnings))
	for i, warning := range warnings {
		messages[i] = Message{warning.Option, warning.String()}
	}
	return messages
}

// WriteError is the [reply.ErrorWriter] of the API.
func WriteError(w http.ResponseWriter, r *http.Request, err error) {
	p := problemOf(r.Context(), err)
	maps.Copy(w.Header(), p.GetHeaders())
	w.Header().Set("Content-Type", problemType)
	w.WriteHeader(p.Status)
	_ = json.NewEncoder(w).Encode(p) // Nobody is left to tell of a client that has gone.
}

// useProblems gives huma's own refusals, and its description of all errors, the same form.
var useProblems = sync.OnceFunc(func() {
	huma.NewError = func(status int, message string, causes ...error) huma.StatusError {
		for i, cause := range causes {
			if detail, ok := errors.AsType[*huma.ErrorDetail](cause); ok {
				// A location is such as "query.page" or "body.card".
				field := detail.Location[strings.Index(detail.Location, ".")+1:]
				causes[i] = problem.Invalid(problem.Option(field), "%s", detail.Message)
			}
		}
		if err := errors.Join(causes...); err != nil {
			message = err.Error()
		}
		return newProblem(status, message, causes)
	}
})
