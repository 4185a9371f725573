package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/backoff"
)

const leaseKey = "collector"

// errLeaseHeld means that another collector is active.
var errLeaseHeld = errors.New("another collector holds the lease")

// ErrLeaseLost means that a collector which held the lease no longer does.
var ErrLeaseLost = errors.New("lost the lease")

// A Lease is one collector's claim to be the active one. It only saves work: a
// paused collector may outlive its lease, and storage keeps that safe.
type Lease struct {
	conn   *Conn
	holder string
	// ttl is the bucket's TTL, which expires the key unless it is written again.
	ttl time.Duration
	// control is the connection that bucket uses.
	control *Conn
	bucket  jetstream.KeyValue
}

// NewLease returns a claim that is not yet held.
func (c *Conn) NewLease(t Topology) *Lease {
	return &Lease{conn: c, holder: rand.Text(), ttl: t.lease()}
}

// Acquire waits until the lease is this collector's, calling onStandby each time
// that it finds it held. It returns early if NATS fails.
func (l *Lease) Acquire(ctx context.Context, onStandby func()) (err error) {
	if l.control, err = l.conn.controlConn(ctx); err == nil {
		l.bucket, err = l.control.js.KeyValue(ctx, leaseBucket)
	}
	if err != nil {
		return fmt.Errorf("take the lease: %w", err)
	}
	for {
		err := l.extendedBy(errorOf(l.bucket.Create(ctx, leaseKey, []byte(l.holder))))
		if errors.Is(err, jetstream.ErrKeyExists) {
			// It may still be ours, after an outage.
			err = l.renew(ctx)
		}
		switch {
		case err == nil:
			return nil
		case errors.Is(err, errLeaseHeld):
			onStandby()
		case !errors.Is(err, jetstream.ErrKeyNotFound):
			return fmt.Errorf("take the lease: %w", err)
		}
		if !backoff.Sleep(ctx, l.ttl/20) {
			return ctx.Err()
		}
	}
}

// Hold renews the lease until ctx ends or the lease is lost, which gives [ErrLeaseLost].
func (l *Lease) Hold(ctx context.Context) error {
	for renewed := time.Now(); backoff.Sleep(ctx, l.ttl/5); {
		err := l.renew(ctx)
		switch {
		case err == nil:
			renewed = time.Now()
		case ctx.Err() != nil:
		case errors.Is(err, errLeaseHeld), errors.Is(err, jetstream.ErrKeyNotFound), time.Since(renewed) > l.ttl:
			return fmt.Errorf("%w: %w", ErrLeaseLost, err)
		}
	}
	return ctx.Err()
}

// Release lets a standby take over at once. If it fails, the lease expires.
func (l *Lease) Release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if revision, err := l.revision(ctx); err == nil {
		_ = l.bucket.Delete(ctx, leaseKey, jetstream.LastRevision(revision))
	}
}

func (l *Lease) renew(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, l.ttl/2)
	defer cancel()
	// Reading first copes with an update that succeeded though its reply was lost.
	revision, err := l.revision(ctx)
	if err != nil {
		return err
	}
	return l.extendedBy(errorOf(l.bucket.Update(ctx, leaseKey, []byte(l.holder), revision)))
}

// extendedBy notes the outcome of writing the key, and returns it.
func (l *Lease) extendedBy(write error) error {
	if write == nil {
		l.control.leaseEnd.Store(new(time.Now().Add(l.ttl)))
	}
	return write
}

// leaseLapsed reports whether a lease was held on this connection and has run out.
func (c *Conn) leaseLapsed() bool {
	end := c.leaseEnd.Load()
	return end != nil && time.Now().After(*end)
}

func (l *Lease) revision(ctx context.Context) (uint64, error) {
	entry, err := l.bucket.Get(ctx, leaseKey)
	if err != nil {
		return 0, err
	}
	if string(entry.Value()) != l.holder {
		return 0, errLeaseHeld
	}
	return entry.Revision(), nil
}
