// Package problem describes what is wrong with a user's request as data, so that
// each face of Tirada can show it in its own way. Where an error concerns the
// option "series", the command line writes "--series", an order file adds its
// line, and a form marks its field.
package problem

import (
	"errors"
	"fmt"
	"slices"
)

// An Option is the name of something that a user can set, as an order file has
// it: "series-per-sheet".
type Option string

// A FieldError says why the value of one option cannot be used.
type FieldError struct {
	Option Option
	Cause  error
	// unnamed keeps the option's name out of the text. See [About].
	unnamed bool
}

func (e *FieldError) Error() string { return Plain.Describe(e) }
func (e *FieldError) Unwrap() error { return e.Cause }

// Invalid returns a [FieldError] whose cause is formatted as by [Errorf].
func Invalid(option Option, format string, args ...any) error {
	return In(option, Errorf(format, args...))
}

// In makes err the cause of a [FieldError]. A nil error stays nil.
func In(option Option, err error) error {
	if err == nil {
		return nil
	}
	return &FieldError{Option: option, Cause: err}
}

// About is [In] for an error whose text needs no name before it, as when it
// starts with a place in the option's file: "words.txt:7: …".
func About(option Option, err error) error {
	if err == nil {
		return nil
	}
	return &FieldError{Option: option, Cause: err, unnamed: true}
}

// OptionOf returns the option that an error is about, or "".
func OptionOf(err error) Option {
	if field, ok := errors.AsType[*FieldError](err); ok {
		return field.Option
	}
	return ""
}

// Errorf is [fmt.Errorf] for a message that mentions options, which the format
// writes in braces: "use {size} %d or more". Braces in the arguments, where
// users' text is, mean nothing.
func Errorf(format string, args ...any) error {
	return &message{format: format, args: args, wrapper: fmt.Errorf(format, args...)}
}

// A message keeps its format until a [Notation] words it.
type message struct {
	format string
	args   []any
	// wrapper unwraps to the arguments of %w.
	wrapper error
}

func (m *message) Error() string { return Plain.Describe(m) }
func (m *message) Unwrap() error { return m.wrapper }

// A Warning tells of something that was skipped or assumed, and did not stop
// the work.
type Warning struct {
	// Option is empty if the warning concerns no single option.
	Option Option
	// Place is where in a user's file it applies, such as "words.txt:7". It may
	// be empty.
	Place string
	Cause error
}

func (w Warning) String() string { return Plain.Warning(w) }

// Warnings collects warnings in the order in which they arise.
type Warnings []Warning

// Add appends a warning whose cause is formatted as by [Errorf].
func (w *Warnings) Add(option Option, place, format string, args ...any) {
	*w = append(*w, Warning{option, place, Errorf(format, args...)})
}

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
