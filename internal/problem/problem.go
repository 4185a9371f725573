// Package problem describes what is wrong with a user's request as data, so that
// each user interface can show it in its own way. Where an error concerns the
// option "series", the command line writes "--series", an order file adds its
// line, and a form marks its field.
package problem

import (
	"errors"
	"fmt"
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
