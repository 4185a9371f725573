package store

import (
	"context"
	"errors"
	"io/fs"

	"github.com/tirada/tirada/internal/backoff"
)

// RetryOptions adjust [WithRetry]. Any of them may be nil.
type RetryOptions struct {
	// GiveUp picks out errors that are returned and not retried.
	GiveUp func(error) bool
	// OnFault is called with each error that is about to be retried.
	OnFault func(ctx context.Context, key Key, err error)
	// OnDone is called when a call returns, whether or not it was retried.
	OnDone func(key Key)
}

// WithRetry returns a store that repeats each call until s answers it or the
// context ends, so that its callers need not know of outages. That a key exists,
// is missing or is invalid counts as an answer.
func WithRetry(s Store, options RetryOptions) Store { return &retryStore{s, options} }

type retryStore struct {
	Store
	options RetryOptions
}

func (r *retryStore) Create(ctx context.Context, key Key, data []byte) error {
	return r.retry(ctx, key, func() error { return r.Store.Create(ctx, key, data) })
}

func (r *retryStore) Read(ctx context.Context, key Key) (data []byte, err error) {
	err = r.retry(ctx, key, func() error {
		data, err = r.Store.Read(ctx, key)
		return err
	})
	return data, err
}

func (r *retryStore) List(ctx context.Context, folder Key) (entries []Entry, err error) {
	err = r.retry(ctx, folder, func() error {
		entries, err = r.Store.List(ctx, folder)
		return err
	})
	return entries, err
}

func (r *retryStore) Folders(ctx context.Context, folder Key) (names []string, err error) {
	err = r.retry(ctx, folder, func() error {
		names, err = r.Store.Folders(ctx, folder)
		return err
	})
	return names, err
}

func (r *retryStore) retry(ctx context.Context, key Key, call func() error) error {
	if r.options.OnDone != nil {
		defer r.options.OnDone(key)
	}
	return backoff.Retry(ctx, call, func(err error) bool {
		if isAnswer(err) || r.options.GiveUp != nil && r.options.GiveUp(err) {
			return false
		}
		if r.options.OnFault != nil {
			r.options.OnFault(ctx, key, err)
		}
		return true
	})
}

func isAnswer(err error) bool {
	return errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid)
}
