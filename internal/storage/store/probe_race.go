package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"
)

const (
	// racesFolder gains a small file with each race, which needs a free key.
	racesFolder = "_probe-races/"
	// raceRounds is above one because a race can miss the fault, above all the
	// first, whose racers have yet to connect.
	raceRounds = 4
	racers     = 8
	// raceLimit is long because the server has just answered, and a race can stall a
	// sound one for seconds.
	raceLimit = 30 * time.Second
	// loserLimit is how long the others may take after the winner. A server that locks
	// the key can keep each waiting a second, and a faulty one answers all at once.
	loserLimit = time.Second
)

// A wonRace is a race that had one winner, whose file has yet to be read back.
type wonRace struct {
	key   Key
	offer []byte
}

func (r wonRace) check(ctx context.Context, s Store) error {
	stored, err := readBack(ctx, s, r.key)
	if err == nil && !bytes.Equal(stored, r.offer) {
		return notAtomic(s, "kept the file of a racing writer that it had refused")
	}
	return err
}

// race creates one key several times at once. A server that checks the condition
// first and writes later passes every other test, and here has several winners.
func race(ctx context.Context, s Store) (wonRace, error) {
	key := Key(racesFolder + rand.Text())
	offer := func(racer int) []byte {
		return fmt.Appendf(nil, "Writer %d won a race to create this file. It may be deleted.\n", racer)
	}
	errs, start := make([]error, racers), make(chan struct{})
	raceCtx, stop := context.WithCancel(ctx)
	defer stop()
	var racing sync.WaitGroup
	for racer := range racers {
		racing.Go(func() {
			<-start
			if errs[racer] = s.Create(raceCtx, key, offer(racer)); errs[racer] == nil {
				time.AfterFunc(loserLimit, stop)
			}
		})
	}
	close(start)
	racing.Wait()

	var winners []int
	var fault error
	for racer, err := range errs {
		if err == nil {
			winners = append(winners, racer)
		} else if !errors.Is(err, fs.ErrExist) {
			fault = err
		}
	}
	switch {
	case len(winners) > 1:
		return wonRace{}, notAtomic(s, fmt.Sprintf("told %d of %d racing writers that they had created one file", len(winners), racers))
	case len(winners) == 0:
		// The winner may have met its own write on a retry, so this proves no fault.
		return wonRace{}, cmp.Or(fault, failure(nil, "%s told none of %d racing writers that it had created a new file; try again", s.Locate("."), racers))
	}
	// A loser may get any error: some servers limit the rate of writes to one key.
	return wonRace{key, offer(winners[0])}, nil
}

func notAtomic(s Store, symptom string) error {
	return failure(ErrUnusable, "%s %s, so cards could repeat; its If-None-Match is not atomic: upgrade the server, or use another or a folder", s.Locate("."), symptom)
}
