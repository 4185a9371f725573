package problem

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Notation writes an option's name as one user interface shows it, such as "--series".
type Notation func(Option) string

// Plain leaves names as they are. It is the nil notation, and that of Error methods.
var Plain Notation

// Flags is the notation of the command line. Errors are also stored and sent in it, since
// a producer prints them as they come; see [Notation.Reword].
var Flags Notation = func(option Option) string { return "--" + string(option) }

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

// flagOrQuotation also matches a quotation, so that a flag inside one is passed over.
var flagOrQuotation = regexp.MustCompile(`(?:^|[\s(])--[a-z][a-z0-9-]*|\B"(?:[^"\\]|\\.)*"`)

// Reword puts a text that is worded in [Flags] into this notation. It leaves quotations
// alone, since they hold a user's own text or a command to run.
func (n Notation) Reword(text string) string {
	return flagOrQuotation.ReplaceAllStringFunc(text, func(match string) string {
		if match[0] == '"' {
			return match
		}
		before, option, _ := strings.Cut(match, "--")
		return before + n.Name(Option(option))
	})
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
		return n.describeWrapper(err.(error), err.Unwrap())
	case interface{ Unwrap() []error }:
		return n.describeWrapper(err.(error), err.Unwrap()...)
	default:
		return err.Error()
	}
}

// DescribeAll is [Notation.Describe] for each error. The list is never nil.
func (n Notation) DescribeAll(errs []error) []string {
	texts := make([]string, len(errs))
	for i, err := range errs {
		texts[i] = n.Describe(err)
	}
	return texts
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

// describeWrapper handles wrappers such as those of [fmt.Errorf], whose text already
// holds the plain text of their causes.
func (n Notation) describeWrapper(wrapper error, causes ...error) string {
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
