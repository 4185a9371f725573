// Package reply is what the pages and the API answer alike: the status of an error,
// and downloads.
package reply

import (
	"context"
	"errors"
	"net/http"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
)

type statusError struct {
	error
	status int
}

func (e statusError) Unwrap() error { return e.error }

// Refuse returns an error that has a status of its own.
func Refuse(status int, format string, args ...any) error {
	return statusError{problem.Errorf(format, args...), status}
}

// Status returns the HTTP status of an error, and logs one that is no fault of the request.
func Status(ctx context.Context, err error) int {
	status := statusOf(err)
	if status >= http.StatusInternalServerError && ctx.Err() == nil {
		zerolog.Ctx(ctx).Error().Err(err).Msg("a request failed")
	}
	return status
}

func statusOf(err error) int {
	refused, hasStatus := errors.AsType[statusError](err)
	refusal, fromCollector := errors.AsType[*wire.Refusal](err)
	switch {
	case hasStatus:
		return refused.status
	case problem.IsNotFound(err):
		return http.StatusNotFound
	case problem.IsBadInput(err):
		return http.StatusUnprocessableEntity
	case errors.Is(err, queue.ErrNoCollector), fromCollector && refusal.Reason == wire.Unavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// Headers returns those that go with the status of an error.
func Headers(status int) http.Header {
	switch status {
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		return http.Header{"Retry-After": {"10"}}
	case http.StatusUnauthorized:
		return http.Header{"Www-Authenticate": {"Bearer"}}
	default:
		return nil
	}
}

// An ErrorWriter answers a request with an error, in the manner of the pages or the API.
type ErrorWriter func(http.ResponseWriter, *http.Request, error)
