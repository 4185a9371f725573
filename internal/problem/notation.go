package problem

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Notation writes an option's name as one face shows it, such as "--series".
type Notation func(Option) string

// Plain leaves names as they are. It is the nil notation, and that of Error methods.
var Plain Notation

// Name returns the name of an option in this notation.
func (n Notation) Name(option Option) string {
	if n == nil {
		return string(option)
	}
	return n(option)
}

var mention = regexp.MustCompile(`\{[a-z][a-z0-9-]*\}`)

// Expand replaces each {option} in a programmer's text, such as a line of help.
func (n Notation) Expand(text string) string {
	return mention.ReplaceAllStringFunc(text, func(braced string) string { return n.Name(Option(strings.Trim(braced, "{}"))) })
}

// Describe returns the text of an error with its options in this notation, however
// deeply they are wrapped.
func (n Notation) Describe(err error) string {
	switch err := err.(type) { //nolint:errorlint // It visits each link of the chain in turn.
	case *FieldError:
		if err.unnamed {
			return n.Describe(err.Cause)
		}
		return n.prefix(err.Option, n.Describe(err.Cause))
	case *message:
		return n.format(err)
	case interface{ Unwrap() error }:
		return n.reword(err.(error), err.Unwrap())
	case interface{ Unwrap() []error }:
		return n.reword(err.(error), err.Unwrap()...)
	default:
		return err.Error()
	}
}

// Warning returns the text of a warning. A place says more than an option's name,
// so it has the name only if it has no place.
func (n Notation) Warning(w Warning) string {
	switch text := n.Describe(w.Cause); {
	case w.Place != "":
		return w.Place + ": " + text
	case w.Option != "":
		return n.prefix(w.Option, text)
	default:
		return text
	}
}

// prefix puts the option's name first, unless the text starts with it.
func (n Notation) prefix(option Option, text string) string {
	if name := n.Name(option); !strings.HasPrefix(text, name+" ") {
		return name + ": " + text
	}
	return text
}

func (n Notation) format(m *message) string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			args[i] = n.Name(arg)
		case error:
			args[i] = errors.New(n.Describe(arg))
		}
	}
	return fmt.Errorf(n.Expand(m.format), args...).Error()
}

// reword handles wrappers such as those of [fmt.Errorf], whose text already
// holds the plain text of their causes.
func (n Notation) reword(wrapper error, causes ...error) string {
	var done strings.Builder
	rest := wrapper.Error()
	for _, cause := range causes {
		if cause == nil {
			continue
		}
		if before, after, found := strings.Cut(rest, cause.Error()); found {
			done.WriteString(before + n.Describe(cause))
			rest = after
		}
	}
	return done.String() + rest
}
