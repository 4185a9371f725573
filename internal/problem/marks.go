package problem

import (
	"errors"
	"slices"
)

type markedError struct {
	error
	badInput bool
}

func (e markedError) Unwrap() error { return e.error }

// BadInput marks an error as the user's to mend, found before anything was
// enqueued or written. A nil error stays nil.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return markedError{err, true}
}

// Failure undoes [BadInput], for an error that came after work had begun.
func Failure(err error) error { return markedError{err, false} }

// IsBadInput reports whether the outermost mark on err is that of [BadInput].
func IsBadInput(err error) bool {
	marked, ok := errors.AsType[markedError](err)
	return ok && marked.badInput
}

// Each returns the field errors that [errors.Join] has joined, under any marks. Any
// other error is alone in its list.
func Each(err error) []error {
	for marked, ok := err.(markedError); ok; marked, ok = err.(markedError) { //nolint:errorlint // Only the outermost links matter.
		err = marked.error
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok && !slices.ContainsFunc(joined.Unwrap(), func(e error) bool { return OptionOf(e) == "" }) {
		return joined.Unwrap()
	}
	return []error{err}
}

type notFoundError struct{ error }

func (e notFoundError) Unwrap() error { return e.error }

// NotFound is [BadInput] for a request about something that does not exist, such as an order.
func NotFound(err error) error { return BadInput(notFoundError{err}) }

// IsNotFound reports whether err is marked by [NotFound]. Where an option names what is
// missing, that option is at fault, and the answer is false.
func IsNotFound(err error) bool { return errors.As(err, new(notFoundError)) && OptionOf(err) == "" }
