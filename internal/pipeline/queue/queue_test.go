package queue

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quick = Topology{AckWait: time.Second, Lease: 2 * time.Second}

func prepared(t *testing.T) *Conn {
	t.Parallel()
	conn, err := Embed(t.Context())
	must(t, err)
	t.Cleanup(conn.Close)
	must(t, conn.Prepare(t.Context(), quick))
	return conn
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jobID(batch int) wire.JobID {
	return wire.JobID{Order: "a", Fingerprint: "f", Step: wire.Render, Place: jobs.Place{Batch: batch}}
}

// largeJob fits in no message.
var largeJob = wire.Job{Batches: []jobs.Batch{{Count: 1, Items: []jobs.Item{bytes.Repeat([]byte("x"), 3<<20)}}}}

func messagesIn(t *testing.T, c *Conn, name string) uint64 {
	stream, err := c.js.Stream(t.Context(), name)
	must(t, err)
	return stream.CachedInfo().State.Msgs
}

func take(t *testing.T, c *Conn) *Delivery {
	t.Helper()
	for {
		if delivery, err := c.Take(t.Context(), Bulk); !errors.Is(err, ErrEmpty) {
			must(t, err)
			return delivery
		}
	}
}

func TestAJobIsQueuedOnceUntilItIsDone(t *testing.T) {
	c, ctx := prepared(t), t.Context()
	for range 2 { // A job that was done can be enqueued again.
		must(t, c.Enqueue(ctx, Bulk, jobID(1), largeJob))
		blobs := messagesIn(t, c, blobStream)
		must(t, c.Enqueue(ctx, Bulk, jobID(1), largeJob))
		delivery := take(t, c)
		must(t, c.Enqueue(ctx, Bulk, jobID(1), largeJob))
		if queued := messagesIn(t, c, JobStream); queued != 1 || messagesIn(t, c, blobStream) != blobs {
			t.Fatalf("%d jobs are queued, or the refused ones left their data", queued)
		}
		job, err := delivery.Open(ctx)
		must(t, err)
		if delivery.ID != jobID(1) || !bytes.Equal(job.Batches[0].Items[0], largeJob.Batches[0].Items[0]) {
			t.Errorf("job %v came out changed", delivery.ID)
		}
		delivery.Done(ctx)
		for messagesIn(t, c, JobStream) > 0 {
			time.Sleep(time.Millisecond)
		}
		if left := messagesIn(t, c, blobStream); left != 0 {
			t.Errorf("%d chunks or markers are left", left)
		}
	}
}

func TestAJobStaysWithItsWorkerPastAckWaitAndTheNextIsNotFetchedAhead(t *testing.T) {
	c, ctx := prepared(t), t.Context()
	must(t, c.Prepare(ctx, Topology{AckWait: 3 * time.Second}))
	must(t, c.Enqueue(ctx, Bulk, jobID(1), wire.Job{}))
	must(t, c.Enqueue(ctx, Bulk, jobID(2), wire.Job{}))
	slow := take(t, c)
	defer slow.Done(ctx)
	if backlog, err := c.Backlog(ctx); err != nil || backlog != (Backlog{Waiting: 1, Taken: 1}) {
		t.Errorf("got %+v and the error %v", backlog, err)
	}
	take(t, c).Done(ctx)
	for range 2 {
		if delivery, err := c.Take(ctx, Bulk); !errors.Is(err, ErrEmpty) {
			t.Fatalf("got %+v and the error %v, want nothing", delivery, err)
		}
	}
}

func TestAFullStreamRefusesAndDropsNothing(t *testing.T) {
	c, ctx := prepared(t), t.Context()
	stream, err := c.js.Stream(ctx, JobStream)
	must(t, err)
	config := stream.CachedInfo().Config
	config.MaxBytes = 1000
	must(t, errorOf(c.js.UpdateStream(ctx, config)))
	must(t, c.Prepare(ctx, quick))

	batch := 0
	for err == nil && batch < 100 {
		batch++
		err = c.Enqueue(ctx, Bulk, jobID(batch), wire.Job{})
	}
	if err == nil || !strings.Contains(err.Error(), "NATS is full") {
		t.Fatalf("got the error %v", err)
	}
	outstanding, err := c.Outstanding(ctx)
	if err != nil || len(outstanding) != batch-1 || !outstanding[jobID(1)] {
		t.Errorf("after %d jobs NATS holds %v; error %v", batch-1, outstanding, err)
	}
}

func TestReadingABlobThatLacksChunksEnds(t *testing.T) {
	c := prepared(t)
	must(t, c.putBlob(t.Context(), "a/b", make([]byte, 2<<20)))
	must(t, c.purge(t.Context(), blobStream, "$O."+blobBucket+".C.>"))
	if data, err := c.getBlob(t.Context(), "a/b"); !errors.Is(err, errBlobDamaged) {
		t.Errorf("got %d bytes and the error %v", len(data), err)
	}
}

func TestReadingManyLargeBlobsAtOnceKeepsTheConnection(t *testing.T) {
	c := prepared(t)
	must(t, c.putBlob(t.Context(), "a/b", make([]byte, 20<<20)))
	readers, ctx := errgroup.WithContext(t.Context())
	for range 12 {
		readers.Go(func() error {
			_, err := c.getBlob(ctx, "a/b")
			return err
		})
	}
	if err := readers.Wait(); err != nil || c.nats.Stats().Reconnects > 0 {
		t.Errorf("the connection was lost %d times; error %v", c.nats.Stats().Reconnects, err)
	}
}

func TestForgettingRemovesOnlyThatOrdersBlobs(t *testing.T) {
	c, ctx := prepared(t), t.Context()
	for _, name := range []blobName{"a/1", "a/2", "ab/1"} {
		must(t, c.putBlob(ctx, name, []byte("x")))
	}
	must(t, c.PurgeOrder(ctx, "a"))
	// A blob this small is one chunk and its name.
	if _, err := c.getBlob(ctx, "ab/1"); err != nil || messagesIn(t, c, blobStream) != 2 {
		t.Errorf("%d messages are left, and the other order's blob gives %v", messagesIn(t, c, blobStream), err)
	}
}

func TestForgettingEndsThoughTheLastBlobVanishesMeanwhile(t *testing.T) {
	c := prepared(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for range 300 {
		must(t, c.putBlob(ctx, "b/1", []byte("x")))
		purged := make(chan error)
		go func() { purged <- c.purge(ctx, blobStream, ">") }()
		must(t, errors.Join(c.removeBlobs(ctx, "a"), <-purged))
	}
}

func TestALeaseHasOneHolderAndExpiresAfterRenewal(t *testing.T) {
	c := prepared(t)
	first, second := c.NewLease(quick), c.NewLease(quick)
	must(t, first.Acquire(t.Context(), func() { t.Error("the first claim stood by") }))
	must(t, first.renew(t.Context()))

	stoodBy := false
	must(t, second.Acquire(t.Context(), func() { stoodBy = true }))
	if err := first.Hold(t.Context()); !stoodBy || !errors.Is(err, errLeaseHeld) || !errors.Is(err, ErrLeaseLost) {
		t.Errorf("the second stood by: %t; the first got the error %v", stoodBy, err)
	}
	first.Release(t.Context())
	must(t, second.renew(t.Context()))
}

func TestBadSettingsAreRefusedWithoutTheirPassword(t *testing.T) {
	for _, cfg := range []Config{
		{URL: ""}, {URL: "http://user:secret@host"}, {URL: "nats://user:se/cret@host"}, {URL: "nats://user:secret%@host"},
		{URL: "nats://user:secret@"}, {URL: "host", CAFile: "no-such-file"}, {URL: "host", CertFile: "alone"}, {URL: "host", Domain: "a.b"},
	} {
		if _, err := cfg.options(); err == nil || strings.Contains(err.Error(), "cret") {
			t.Errorf("%+v: got the error %v", cfg, err)
		}
	}
}
