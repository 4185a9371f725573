package store

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/tirada/tirada/internal/problem"
)

const (
	// probeKey is fixed, so that probing a folder leaves one file in all.
	probeKey Key = "_probe"
	// absentKey is never written.
	absentKey Key = "_probe-absent"

	probeText  = "Tirada writes this file to check that storage refuses to overwrite it.\n"
	probeLimit = 5 * time.Second
)

// Probe proves that a store can be written and read, and that it refuses to
// overwrite, a server even when writers race. Its error matches [ErrUnusable] or
// [ErrFull] when waiting will not mend it, and neither when a server is down or
// takes more than a few seconds.
func Probe(ctx context.Context, s Store) error {
	if f, ok := s.(*folder); ok {
		// Create would stop at the file of an earlier probe, and write nothing.
		return probe(ctx, s, f.write)
	}
	err := withinLimit(ctx, s, probeLimit, func(ctx context.Context) error { return probe(ctx, s, s.Create) })
	for round := 0; round < raceRounds && err == nil; round++ {
		err = withinLimit(ctx, s, raceLimit, func(ctx context.Context) error { return race(ctx, s) })
	}
	return err
}

// WasProbed reports whether a store shows that [Probe] has run on it, as it has
// wherever a collector has started.
func WasProbed(ctx context.Context, s Store) bool {
	_, err := s.Read(ctx, probeKey)
	return err == nil
}

func withinLimit(ctx context.Context, s Store, limit time.Duration, step func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := step(limited)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return problem.Errorf("%s gave no answer in %v; check {s3-endpoint} and that the server is running", s.Locate("."), limit)
	}
	return err
}

func probe(ctx context.Context, s Store, create func(context.Context, Key, []byte) error) error {
	err := create(ctx, probeKey, []byte(probeText))
	if err == nil {
		err = create(ctx, probeKey, []byte(probeText))
	}
	if err == nil {
		return failure(ErrUnusable, "%s overwrites files when told not to, so cards could repeat; use a folder, or an S3 server that honours If-None-Match", s.Locate("."))
	}
	if !errors.Is(err, fs.ErrExist) {
		return err
	}

	// Without the right to list a bucket, AWS answers 403 and not 404.
	if _, err = s.Read(ctx, absentKey); errors.Is(err, fs.ErrNotExist) {
		_, err = s.Read(ctx, probeKey)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return failure(ErrUnusable, "%s cannot be read back after it was written; use storage that shows a file as soon as it is stored", s.Locate(probeKey))
	}
	return err
}
