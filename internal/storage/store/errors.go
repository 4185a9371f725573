package store

import (
	"errors"
	"io/fs"

	"github.com/tirada/tirada/internal/problem"
)

// Errors that waiting does not mend. Any other error may be temporary.
var (
	// ErrFull means that the disk or the bucket's quota has no room.
	ErrFull = errors.New("storage is full")
	// ErrUnusable means refused credentials, an untrusted certificate, a missing
	// bucket, a folder that cannot be written, or a server that overwrites files.
	ErrUnusable = errors.New("storage cannot be used")
)

// NeedsOperator reports whether an error lasts until a person mends the storage.
func NeedsOperator(err error) bool {
	return errors.Is(err, ErrFull) || errors.Is(err, ErrUnusable)
}

// A classedError reads as one sentence for the user, and matches one sentinel,
// its class, for the caller.
type classedError struct {
	class   error // nil if the error is temporary
	message error
}

func (e *classedError) Error() string        { return e.message.Error() }
func (e *classedError) Unwrap() error        { return e.message }
func (e *classedError) Is(target error) bool { return target == e.class }

// failure formats a [classedError] as [problem.Errorf] does. Callers quote a cause
// and never wrap it: EEXIST from making a folder must not pass for "the key exists".
func failure(class error, format string, args ...any) error {
	return &classedError{class: class, message: problem.Errorf(format, args...)}
}

func alreadyExists(location string) error { return failure(fs.ErrExist, "%s already exists", location) }
func notFound(location string) error      { return failure(fs.ErrNotExist, "%s does not exist", location) }
