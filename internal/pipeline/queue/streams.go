package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// JobStream holds the jobs. Autoscalers watch it and its two consumers, which
// have the names of the lanes.
const JobStream = "TIRADA_JOBS"

const (
	resultStream   = "TIRADA_RESULTS"
	resultConsumer = "collector"
	blobBucket     = "TIRADA_BLOBS"
	attemptBucket  = "TIRADA_ATTEMPTS"
	leaseBucket    = "TIRADA_LEASE"

	// The streams behind two of the buckets, as JetStream names them.
	blobStream    = "OBJ_" + blobBucket
	attemptStream = "KV_" + attemptBucket

	jobPrefix      = "tirada.jobs."
	resultPrefix   = "tirada.results."
	controlSubject = "tirada.control"
)

// A Lane is a line of jobs. Workers take from each in turn, so the jobs of one
// never wait for the backlog of the other.
type Lane string

// The two lanes.
const (
	Express Lane = "express"
	Bulk    Lane = "bulk"
)

// Lanes lists every lane.
var Lanes = []Lane{Express, Bulk}

// leftoverTTL is how long a result, blob or count of attempts lasts if a crash
// kept its owner from removing it. Whatever is still needed is made again.
const leftoverTTL = time.Hour

// A Topology holds the settings of the streams. Zero means the default.
type Topology struct {
	// Replicas is the number of copies of each stream. The default is 1.
	Replicas int
	// AckWait is how long a worker may be silent before its job goes to another.
	// The default is 10 seconds.
	AckWait time.Duration
	// Lease is how long the collector may be silent before another takes over.
	// The default is 5 seconds.
	Lease time.Duration
}

func (t Topology) lease() time.Duration { return cmp.Or(t.Lease, 5*time.Second) }

// Prepare creates the streams and consumers, or brings them up to date. Only
// collectors call it, so the other roles need no right to.
func (c *Conn) Prepare(ctx context.Context, t Topology) error {
	storage := jetstream.FileStorage
	if c.inMemory {
		storage = jetstream.MemoryStorage
	}
	stream := func(cfg jetstream.StreamConfig) func() error {
		// The default of DiscardOld would drop queued work at a limit, silently.
		cfg.Retention, cfg.Discard, cfg.Storage, cfg.Replicas = jetstream.WorkQueuePolicy, jetstream.DiscardNew, storage, t.Replicas
		return func() error {
			// An operator's limit on size survives a restart.
			if existing, err := c.js.Stream(ctx, cfg.Name); err == nil {
				cfg.MaxBytes = existing.CachedInfo().Config.MaxBytes
			}
			return errorOf(c.js.CreateOrUpdateStream(ctx, cfg))
		}
	}
	consumer := func(stream, name, subjects string) func() error {
		// Workers count attempts themselves, because a job past MaxDeliver would
		// stay in the stream for ever, and windows already bound what is pending.
		return func() error {
			return errorOf(c.js.CreateOrUpdateConsumer(ctx, stream, jetstream.ConsumerConfig{
				Durable: name, FilterSubject: subjects, AckPolicy: jetstream.AckExplicitPolicy,
				AckWait: cmp.Or(t.AckWait, 10*time.Second), MaxDeliver: -1, MaxAckPending: -1, MaxWaiting: 16384,
			}))
		}
	}
	bucket := func(name string, ttl time.Duration) func() error {
		return func() error {
			return errorOf(c.js.CreateOrUpdateKeyValue(ctx, jetstream.KeyValueConfig{Bucket: name, TTL: ttl, Storage: storage, Replicas: t.Replicas}))
		}
	}
	for _, step := range []func() error{
		func() error {
			return errorOf(c.js.CreateOrUpdateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: blobBucket, TTL: leftoverTTL, Storage: storage, Replicas: t.Replicas}))
		},
		bucket(attemptBucket, leftoverTTL),
		bucket(leaseBucket, t.lease()),
		stream(jetstream.StreamConfig{Name: resultStream, Subjects: []string{resultPrefix + ">"}, MaxAge: leftoverTTL}),
		consumer(resultStream, resultConsumer, resultPrefix+">"),
		// One message per subject, and a subject per job, make enqueueing idempotent.
		stream(jetstream.StreamConfig{Name: JobStream, Subjects: []string{jobPrefix + ">"}, MaxMsgsPerSubject: 1, DiscardNewPerSubject: true}),
		consumer(JobStream, string(Express), jobPrefix+string(Express)+".>"),
		consumer(JobStream, string(Bulk), jobPrefix+string(Bulk)+".>"),
	} {
		if err := step(); err != nil {
			return problem.Errorf("prepare JetStream (it must be switched on, with a server for each of {replicas}): %w", err)
		}
	}
	return nil
}

// CheckStreams returns an error if something that Prepare made is known to be gone.
// During an outage nothing is known.
func (c *Conn) CheckStreams(ctx context.Context) error {
	for _, err := range []error{
		errorOf(c.js.Stream(ctx, blobStream)),
		errorOf(c.js.Stream(ctx, attemptStream)),
		errorOf(c.js.Consumer(ctx, resultStream, resultConsumer)),
		errorOf(c.js.Consumer(ctx, JobStream, string(Express))),
		errorOf(c.js.Consumer(ctx, JobStream, string(Bulk))),
	} {
		if errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound) {
			return fmt.Errorf("NATS has lost its data: %w", err)
		}
	}
	return nil
}

// PurgeOrder removes what NATS holds for an order that has ended. Results still on
// their way are dropped by the collector as they come.
func (c *Conn) PurgeOrder(ctx context.Context, order jobs.Name) error {
	return errors.Join(
		c.purge(ctx, JobStream, jobPrefix+"*."+string(order)+".>"),
		c.purge(ctx, attemptStream, "$KV."+attemptBucket+"."+string(order)+".>"),
		c.removeBlobs(ctx, order),
	)
}

func (c *Conn) stream(ctx context.Context, name string) (jetstream.Stream, error) {
	return c.streams[name].get(ctx, name, c.js.Stream)
}

// subjects returns the subjects that match a filter and have messages in a stream.
func (c *Conn) subjects(ctx context.Context, name, filter string) ([]string, error) {
	// Info writes to its handle, so each call gets one of its own.
	stream, err := c.js.Stream(ctx, name)
	if err != nil {
		return nil, err
	}
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(filter))
	if err != nil {
		return nil, err
	}
	return slices.Collect(maps.Keys(info.State.Subjects)), nil
}

func (c *Conn) purge(ctx context.Context, name, subjects string) error {
	stream, err := c.stream(ctx, name)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(subjects))
}

func errorOf[T any](_ T, err error) error { return err }
