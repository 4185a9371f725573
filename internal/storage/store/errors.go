package store

import (
	"fmt"
	"io/fs"
)

// A classedError reads as one sentence for the user, and matches one sentinel
// for the caller. It hides its cause on purpose: a system error such as EEXIST
// from making a folder must not pass for "the key is taken".
type classedError struct {
	class   error // nil when waiting may mend it
	message string
}

func (e *classedError) Error() string { return e.message }
func (e *classedError) Unwrap() error { return e.class }

func failure(class error, format string, args ...any) error {
	return &classedError{class: class, message: fmt.Sprintf(format, args...)}
}

func taken(location string) error   { return failure(fs.ErrExist, "%s already exists", location) }
func missing(location string) error { return failure(fs.ErrNotExist, "%s does not exist", location) }
