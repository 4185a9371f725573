//go:build unix && !linux && !darwin

package store

import "errors"

func renameExclusive(_, _ string) error { return errors.ErrUnsupported }
