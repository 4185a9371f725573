// Package queue is everything that Tirada does with NATS. Nothing here is a
// record: every message is work that can be done again, so losing all of them
// costs only time.
package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/backoff"
)

// A Conn is a connection that outlives outages: calls fail while NATS is away
// and work again once it is back, even with its data wiped. It is safe for
// concurrent use.
type Conn struct {
	nats *nats.Conn
	js   jetstream.JetStream
	// inMemory says that the server dies with this process.
	inMemory bool
	shutdown func()
	local    localBodies

	closed chan struct{}
	// apiPrefix starts the subjects of JetStream's API, in its domain.
	apiPrefix string

	// up and down bound the bytes in flight, and uploads and downloads count the blobs.
	up, down           window
	uploads, downloads *semaphore.Weighted
	// abandoned holds the subjects of failed uploads that are yet to be purged.
	abandoned subjectList
	refusals  pullRefusals

	// dial makes another connection like this one.
	dial      func(context.Context) (*Conn, error)
	controlMu sync.Mutex
	control   *Conn
	// leaseEnd is when the lease expires that was last renewed on this connection.
	leaseEnd atomic.Pointer[time.Time]

	blobs    cachedHandle[jetstream.ObjectStore]
	attempts cachedHandle[jetstream.KeyValue]
	streams  map[string]*cachedHandle[jetstream.Stream]
	lanes    map[Lane]*cachedHandle[jetstream.Consumer]
}

// Connect makes one attempt to reach NATS.
func Connect(ctx context.Context, cfg Config) (*Conn, error) {
	options, err := cfg.options()
	if err != nil {
		return nil, refusedError{err}
	}
	conn, err := connect(ctx, cfg, options...)
	if err != nil {
		return nil, explainConnect(cfg, err)
	}
	if err := checkServerVersion(conn.nats.ConnectedServerVersion()); err != nil {
		conn.Close()
		return nil, refusedError{fmt.Errorf("NATS at %s is too old: %w", Redact(cfg.URL), err)}
	}
	return conn, nil
}

// ConnectWithRetry tries until NATS answers, refuses for good, or ctx ends.
func ConnectWithRetry(ctx context.Context, cfg Config) (conn *Conn, err error) {
	err = backoff.Retry(ctx, func() error {
		conn, err = Connect(ctx, cfg)
		return err
	}, func(err error) bool {
		if errors.Is(err, errRefused) {
			return false
		}
		zerolog.Ctx(ctx).Warn().Err(err).Msg("waiting for NATS")
		return true
	})
	return conn, err
}

func connect(ctx context.Context, cfg Config, options ...nats.Option) (*Conn, error) {
	log := zerolog.Ctx(ctx)
	c := &Conn{
		closed:    make(chan struct{}),
		shutdown:  func() {},
		apiPrefix: jetstream.DefaultAPIPrefix,
		uploads:   semaphore.NewWeighted(maxTransfers),
		downloads: semaphore.NewWeighted(maxTransfers),
		dial:      func(ctx context.Context) (*Conn, error) { return connect(ctx, cfg, options...) },
		streams:   map[string]*cachedHandle[jetstream.Stream]{JobStream: {}, resultStream: {}, blobStream: {}, attemptStream: {}},
		lanes:     map[Lane]*cachedHandle[jetstream.Consumer]{Express: {}, Bulk: {}},
	}
	all := append(slices.Clone(options),
		nats.Timeout(connectTime),
		nats.MaxReconnects(-1),
		nats.CustomReconnectDelay(backoff.Delay),
		// Buffered messages would arrive long after their senders gave up.
		nats.ReconnectBufSize(-1),
		// The dialer notices a server that has vanished, long before the pings do.
		nats.SetCustomDialer(&silenceDialer{net.Dialer{Timeout: connectTime}}),
		nats.PingInterval(pingInterval),
		nats.MaxPingsOutstanding(maxMissedPongs),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn().Err(err).Msg("lost NATS; reconnecting")
			}
		}),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn().Err(err).Msg("waiting for NATS") }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info().Msg("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn().Err(err).Msg("NATS reported an error") }),
		nats.ClosedHandler(func(*nats.Conn) { close(c.closed) }),
	)
	var err error
	if c.nats, err = nats.Connect(cfg.URL, all...); err != nil {
		return nil, err
	}
	// The timeout only frees the acks that nobody waits for any longer.
	forget := jetstream.WithPublishAsyncTimeout(5 * time.Minute)
	if cfg.Domain == "" {
		c.js, err = jetstream.New(c.nats, forget)
	} else {
		c.apiPrefix = "$JS." + cfg.Domain + ".API."
		c.js, err = jetstream.NewWithDomain(c.nats, cfg.Domain, forget)
	}
	if err != nil {
		c.nats.Close()
		return nil, err
	}
	return c, nil
}

// controlConn returns a collector's second connection, on which the lease and the
// requests wait behind no job or result.
func (c *Conn) controlConn(ctx context.Context) (*Conn, error) {
	c.controlMu.Lock()
	defer c.controlMu.Unlock()
	if c.control == nil || c.control.nats.IsClosed() {
		control, err := c.dial(ctx)
		if err != nil {
			return nil, fmt.Errorf("open a second connection to NATS, as each collector must: %w", err)
		}
		c.control = control
	}
	return c.control, nil
}

// While returns a context that also ends if the connection is lost for good,
// which happens when the server stops accepting its credentials. Its cause then
// says so.
func (c *Conn) While(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	go func() {
		select {
		case <-c.closed:
			cancel(refusedError{fmt.Errorf("NATS refused this connection (%v); check the credentials", c.nats.LastError())}) //nolint:errorlint // It may be nil.
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// Healthy returns an error while the connection is down, or NATS refuses to deliver
// jobs or results.
func (c *Conn) Healthy() error { return cmp.Or(c.connected(), c.refusals.any()) }

func (c *Conn) connected() error {
	if !c.nats.IsConnected() {
		return errors.New("NATS is not connected")
	}
	return nil
}

// Close sends what is buffered and ends the connection, and the server too if it
// is embedded.
func (c *Conn) Close() {
	c.controlMu.Lock()
	defer c.controlMu.Unlock()
	if c.control != nil {
		c.control.Close()
	}
	c.nats.Close()
	<-c.closed
	c.shutdown()
}

// A cachedHandle keeps a JetStream handle, which costs a round trip to get and cannot
// be got before a collector has prepared the streams.
type cachedHandle[T comparable] struct {
	mu    sync.Mutex
	value T
}

func (h *cachedHandle[T]) get(ctx context.Context, name string, fetch func(context.Context, string) (T, error)) (T, error) {
	var none T
	h.mu.Lock()
	value := h.value
	h.mu.Unlock()
	if value != none {
		return value, nil
	}
	value, err := fetch(ctx, name)
	if err != nil {
		return none, err
	}
	h.set(value)
	return value, nil
}

func (h *cachedHandle[T]) set(value T) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.value = value
}
