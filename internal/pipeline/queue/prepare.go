package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/problem"
)

// LeastMaxBytes is the least size in which every stream has room for a few messages.
const LeastMaxBytes = 16 << 20

// A Topology holds the settings of the streams. Zero means the default.
type Topology struct {
	// Replicas is the number of copies of each stream. By default a stream keeps
	// those that it has, and a new one gets 1.
	Replicas int
	// MaxBytes is the size that the streams share. By default they keep their limits,
	// and a new one has none. A limit that an operator set on a stream is always kept.
	MaxBytes int64
	// AckWait is how long a worker may be silent before its job goes to another.
	// The default is 10 seconds.
	AckWait time.Duration
	// Lease is how long the collector may be silent before another takes over.
	// The default is 5 seconds.
	Lease time.Duration
}

func (t Topology) lease() time.Duration { return cmp.Or(t.Lease, 5*time.Second) }

// percentOfMaxBytes gives most of the room to the blobs, where large PDFs wait.
var percentOfMaxBytes = map[string]int64{blobStream: 68, resultStream: 15, JobStream: 15, attemptStream: 1, leaseStream: 1}

// streamSettings are those that depend on what a stream has already.
type streamSettings struct {
	replicas    int
	maxBytes    int64
	description string
}

// sizeNote is a stream's description while its limit is the one that MaxBytes gave.
func sizeNote(maxBytes int64) string { return fmt.Sprintf("Tirada set max_bytes to %d", maxBytes) }

func (c *Conn) settingsOf(ctx context.Context, name string, t Topology) (streamSettings, error) {
	var existing jetstream.StreamConfig
	if stream, err := c.js.Stream(ctx, name); err == nil {
		existing = stream.CachedInfo().Config
	} else if !errors.Is(err, jetstream.ErrStreamNotFound) {
		return streamSettings{}, err
	}
	settings := streamSettings{cmp.Or(t.Replicas, existing.Replicas, 1), existing.MaxBytes, existing.Description}
	if t.MaxBytes > 0 && (existing.MaxBytes <= 0 || existing.Description == sizeNote(existing.MaxBytes)) {
		settings.maxBytes = t.MaxBytes / 100 * percentOfMaxBytes[name]
		settings.description = sizeNote(settings.maxBytes)
	}
	return settings, nil
}

// Prepare creates the streams and consumers, or brings them up to date. Only
// collectors call it, so the other roles need no right to.
func (c *Conn) Prepare(ctx context.Context, t Topology) error {
	storage := jetstream.FileStorage
	if c.inMemory {
		storage = jetstream.MemoryStorage
	}
	blobs := func(s streamSettings) error {
		return errorOf(c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{
			Bucket: blobBucket, TTL: leftoverTTL, Storage: storage, Replicas: s.replicas, MaxBytes: s.maxBytes, Description: s.description,
		}))
	}
	bucket := func(name string, ttl time.Duration) func(streamSettings) error {
		return func(s streamSettings) error {
			return errorOf(c.js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{
				Bucket: name, TTL: ttl, Storage: storage, Replicas: s.replicas, MaxBytes: s.maxBytes, Description: s.description,
			}))
		}
	}
	workQueue := func(cfg jetstream.StreamConfig, consumers ...jetstream.ConsumerConfig) func(streamSettings) error {
		return func(s streamSettings) error {
			// The default of DiscardOld would drop queued work at a limit, silently.
			cfg.Retention, cfg.Discard, cfg.Storage = jetstream.WorkQueuePolicy, jetstream.DiscardNew, storage
			cfg.Replicas, cfg.MaxBytes, cfg.Description = s.replicas, s.maxBytes, s.description
			err := errorOf(c.js.CreateOrUpdateStream(ctx, cfg))
			for i := 0; err == nil && i < len(consumers); i++ {
				err = errorOf(c.js.CreateOrUpdateConsumer(ctx, cfg.Name, consumers[i]))
			}
			return err
		}
	}
	consumer := func(name, subjects string) jetstream.ConsumerConfig {
		// Workers count attempts themselves, because a job past MaxDeliver would
		// stay in the stream for ever, and windows already bound what is pending.
		return jetstream.ConsumerConfig{
			Durable: name, FilterSubject: subjects, AckPolicy: jetstream.AckExplicitPolicy,
			AckWait: cmp.Or(t.AckWait, 10*time.Second), MaxDeliver: -1, MaxAckPending: -1, MaxWaiting: 16384,
		}
	}
	for _, stream := range []struct {
		name   string
		create func(streamSettings) error
	}{
		{blobStream, blobs},
		{attemptStream, bucket(attemptBucket, leftoverTTL)},
		{leaseStream, bucket(leaseBucket, t.lease())},
		{resultStream, workQueue(
			jetstream.StreamConfig{Name: resultStream, Subjects: []string{resultPrefix + ">"}, MaxAge: leftoverTTL},
			consumer(resultConsumer, resultPrefix+">"),
		)},
		// One message per subject, and a subject per job, make enqueueing idempotent.
		{JobStream, workQueue(
			jetstream.StreamConfig{Name: JobStream, Subjects: []string{jobPrefix + ">"}, MaxMsgsPerSubject: 1, DiscardNewPerSubject: true},
			consumer(string(Express), jobPrefix+string(Express)+".>"), consumer(string(Bulk), jobPrefix+string(Bulk)+".>"),
		)},
	} {
		settings, err := c.settingsOf(ctx, stream.name, t)
		if err == nil {
			err = stream.create(settings)
		}
		if err != nil {
			return explainPrepare(stream.name, err)
		}
	}
	return nil
}

// JetStream's codes for a stream that it will not make.
const (
	codeNoPeers          = 10005
	codeStorageResources = 10047
	codeNotClustered     = 10074
	codeMaxBytesRequired = 10113
	codeMaxBytesTooLarge = 10122
)

func explainPrepare(stream string, err error) error {
	var code jetstream.ErrorCode
	if refusal, ok := errors.AsType[*jetstream.APIError](err); ok {
		code = refusal.ErrorCode
	}
	switch {
	case code == codeMaxBytesRequired:
		return problem.Errorf("prepare %s: %w; give the streams a size with {nats-max-bytes}, such as 2GiB", stream, err)
	case code == codeStorageResources, code == codeAccountResources, code == codeServerResources, code == codeMaxBytesTooLarge:
		return problem.Errorf("prepare %s: %w; lower {nats-max-bytes}, or give JetStream more room", stream, err)
	case code == codeNoPeers, code == codeNotClustered:
		return problem.Errorf("prepare %s: %w; it takes a server with room for each of {replicas}", stream, err)
	case errors.Is(err, nats.ErrNoResponders), errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return problem.Errorf("prepare %s: %w; switch JetStream on, or on a leaf node name the hub's domain with {nats-domain}", stream, err)
	default:
		return fmt.Errorf("prepare %s: %w", stream, err)
	}
}
