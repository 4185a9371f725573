package collector

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/storage/store"
)

// Together these are less than a producer waits for an answer, so that it hears of
// silent storage and does not take the collector for gone.
const (
	storagePingPeriod = 3 * time.Second
	storageSilence    = 5 * time.Second
)

// pingKey need not exist: that it does not is an answer too.
const pingKey store.Key = "_probe"

// A storageWatch reads a small file now and then, so that a collector knows of an
// outage while it is idle, and long before a stalled call times out.
type storageWatch struct {
	store store.Store

	mu sync.Mutex
	// fault is why the last ping failed, and silence is set while one is overdue.
	fault, silence error
	// requests has what ends each request that is being answered.
	requests map[*context.CancelCauseFunc]bool
}

func (w *storageWatch) run(ctx context.Context) {
	for backoff.Sleep(ctx, storagePingPeriod) {
		answer := make(chan error, 1)
		go func() {
			_, err := w.store.Read(ctx, pingKey)
			answer <- err
		}()
		var err error
		select {
		case err = <-answer:
		case <-time.After(storageSilence):
			silence := fmt.Errorf("storage at %s has stopped answering; check it and the network to it", w.store.Locate("."))
			log := zerolog.Ctx(ctx).Sample(outageSampler)
			log.Warn().Err(silence).Msg("waiting for storage")
			w.set(nil, silence)
			err = <-answer
		}
		if errors.Is(err, fs.ErrNotExist) || ctx.Err() != nil {
			err = nil
		}
		w.set(err, nil)
	}
}

func (w *storageWatch) set(fault, silence error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	// A ping that timed out has shown only that the silence goes on.
	if fault != nil && w.silence != nil {
		silence = w.silence
	}
	if w.fault, w.silence = fault, silence; silence != nil {
		for cancel := range w.requests {
			(*cancel)(silence)
		}
	}
}

// outage returns nil while storage answers.
func (w *storageWatch) outage() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return cmp.Or(w.silence, w.fault)
}

// whileAnswering returns a context that also ends when storage is silent, with that
// as its cause. What can be answered from memory still is.
func (w *storageWatch) whileAnswering(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.requests[&cancel] = true; w.silence != nil {
		cancel(w.silence)
	}
	return ctx, func() {
		cancel(nil)
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.requests, &cancel)
	}
}
