package store

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"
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
		if err := checkRefusesOverwrite(ctx, s, f.write); err != nil {
			return err
		}
		return checkReads(ctx, s, nil)
	}
	if err := withinLimit(ctx, s, probeLimit, func(ctx context.Context) error { return checkRefusesOverwrite(ctx, s, s.Create) }); err != nil {
		return err
	}
	// The races take turns, so that nothing spreads the racers of one in time.
	won := make([]wonRace, raceRounds)
	for round := range won {
		err := withinLimit(ctx, s, raceLimit, func(ctx context.Context) (err error) {
			won[round], err = race(ctx, s)
			return err
		})
		if err != nil {
			return err
		}
	}
	return withinLimit(ctx, s, raceLimit, func(ctx context.Context) error { return checkReads(ctx, s, won) })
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

func checkRefusesOverwrite(ctx context.Context, s Store, create func(context.Context, Key, []byte) error) error {
	err := create(ctx, probeKey, []byte(probeText))
	if err == nil {
		err = create(ctx, probeKey, []byte(probeText))
	}
	if err == nil {
		return failure(ErrUnusable, "%s overwrites files when told not to, so cards could repeat; use a folder, or an S3 server that honours If-None-Match", s.Locate("."))
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	return err
}

// checkReads reads back all that the probe wrote, and a key that it did not, at once.
func checkReads(ctx context.Context, s Store, won []wonRace) error {
	errs := make([]error, 2+len(won))
	var reading sync.WaitGroup
	reading.Go(func() {
		// Without the right to list a bucket, AWS answers 403 and not 404.
		if _, err := s.Read(ctx, absentKey); !errors.Is(err, fs.ErrNotExist) {
			errs[0] = err
		}
	})
	reading.Go(func() { _, errs[1] = readBack(ctx, s, probeKey) })
	for i, race := range won {
		reading.Go(func() { errs[2+i] = race.check(ctx, s) })
	}
	reading.Wait()
	// A fault that passes must not hide one that was proved.
	if i := slices.IndexFunc(errs, NeedsOperator); i >= 0 {
		return errs[i]
	}
	return cmp.Or(errs...)
}

func readBack(ctx context.Context, s Store, key Key) ([]byte, error) {
	data, err := s.Read(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, failure(ErrUnusable, "%s cannot be read back after it was written; use storage that shows a file as soon as it is stored", s.Locate(key))
	}
	return data, err
}
