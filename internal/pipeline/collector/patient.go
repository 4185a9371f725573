package collector

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
	"github.com/tirada/tirada/internal/storage/store"
)

// A patientStore repeats each call until it gets an answer, so that the code
// above it need not know of outages.
type patientStore struct {
	store.Store
	// givesUp exempts the faults that need a person to act.
	givesUp bool
	faults  prometheus.Counter
	hitches hitches[store.Key]
}

func (p *patientStore) Create(ctx context.Context, key store.Key, data []byte) error {
	return p.retry(ctx, key, func() error { return p.Store.Create(ctx, key, data) })
}

func (p *patientStore) Read(ctx context.Context, key store.Key) (data []byte, err error) {
	err = p.retry(ctx, key, func() error {
		data, err = p.Store.Read(ctx, key)
		return err
	})
	return data, err
}

func (p *patientStore) List(ctx context.Context, folder store.Key) (entries []store.Entry, err error) {
	err = p.retry(ctx, folder, func() error {
		entries, err = p.Store.List(ctx, folder)
		return err
	})
	return entries, err
}

// An outage fails every call in flight, again and again, and one line says it all.
var outageSampler = &zerolog.BurstSampler{Burst: 1, Period: 5 * time.Second}

func (p *patientStore) retry(ctx context.Context, key store.Key, call func() error) error {
	defer p.hitches.clear(key)
	return backoff.Retry(ctx, call, func(err error) bool {
		if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) || p.givesUp && needsAPerson(err) {
			return false
		}
		p.faults.Inc()
		p.hitches.note(key, err.Error())
		log := zerolog.Ctx(ctx).Sample(outageSampler)
		log.Warn().Err(err).Msg("waiting for storage")
		return true
	})
}

func needsAPerson(err error) bool {
	return errors.Is(err, store.ErrFull) || errors.Is(err, store.ErrUnusable)
}
