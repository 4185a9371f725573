package queue

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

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

	// The streams behind the buckets, as JetStream names them.
	blobStream    = "OBJ_" + blobBucket
	attemptStream = "KV_" + attemptBucket
	leaseStream   = "KV_" + leaseBucket

	jobPrefix      = "tirada.jobs."
	resultPrefix   = "tirada.results."
	controlSubject = "tirada.control"
	workersSubject = "tirada.workers"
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
		if isGone(err) {
			return fmt.Errorf("NATS has lost its data: %w", err)
		}
	}
	return nil
}

func isGone(err error) bool {
	return errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound)
}

// PurgeOrder removes what NATS holds for an order that has ended. Results still on
// their way are dropped by the collector as they come.
func (c *Conn) PurgeOrder(ctx context.Context, order jobs.Name) error {
	c.local.removeOrder(order)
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
	stream, err := c.stream(ctx, name)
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
