package queue

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// linked returns two connections to a prepared server, the second through a proxy.
func linked(t *testing.T) (direct, proxied *Conn, link *rig.Proxy) {
	t.Parallel()
	server := rig.StartNATS(t, "")
	link = rig.StartProxy(t, server.Address)
	dial := func(address string) *Conn {
		conn, err := Connect(t.Context(), Config{URL: address, Client: "test"})
		must(t, err)
		t.Cleanup(conn.Close)
		return conn
	}
	direct = dial(server.Address)
	must(t, direct.Prepare(t.Context(), Topology{}))
	return direct, dial(link.Address), link
}

func randomBytes(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data) // It never fails.
	return data
}

func awaitChunk(t *testing.T, c *Conn) {
	for messagesIn(t, c, blobStream) == 0 {
		time.Sleep(5 * time.Millisecond)
	}
}

// Release 1ceef3d uses the object store's own Put and Get.
func TestBlobsPassBetweenThisReleaseAndTheObjectStore(t *testing.T) {
	c, _, _ := linked(t)
	ctx, data := t.Context(), randomBytes(3<<20+1)
	store, err := c.js.ObjectStore(ctx, blobBucket)
	must(t, err)
	must(t, c.putBlob(ctx, "a/new", data))
	must(t, errorOf(store.PutBytes(ctx, "a/old", data)))

	if got, err := store.GetBytes(ctx, "a/new"); err != nil || !bytes.Equal(got, data) {
		t.Errorf("the object store read %d bytes; error %v", len(got), err)
	}
	if got, err := c.getBlob(ctx, "a/old"); err != nil || !bytes.Equal(got, data) {
		t.Errorf("this release read %d bytes; error %v", len(got), err)
	}
	c.removeBlob(ctx, "a/new")
	c.removeBlob(ctx, "a/old")
	if left := messagesIn(t, c, blobStream); left != 0 {
		t.Errorf("%d messages are left", left)
	}
}

func TestReadingAnEarlierReleasesBlobThatLacksChunksCanBeCancelled(t *testing.T) {
	c := prepared(t)
	store, err := c.js.ObjectStore(t.Context(), blobBucket)
	must(t, err)
	must(t, errorOf(store.PutBytes(t.Context(), "a/b", make([]byte, 1<<20))))
	must(t, c.purge(t.Context(), blobStream, blobChunkPrefix+">"))
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(300*time.Millisecond, cancel).Stop()
	if _, err := c.getBlob(ctx, "a/b"); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestACancelledUploadLeavesNothing(t *testing.T) {
	direct, slow, link := linked(t)
	link.SetRate(750_000)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- slow.putBlob(ctx, "a/b", make([]byte, 20<<20)) }()
	awaitChunk(t, direct)
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
	must(t, slow.nats.Flush())
	if left := messagesIn(t, direct, blobStream); left != 0 {
		t.Errorf("%d chunks are left", left)
	}
}

func TestTheNextUploadRemovesOneThatTheLinkBroke(t *testing.T) {
	direct, slow, link := linked(t)
	link.SetRate(750_000)
	ended := make(chan error)
	go func() { ended <- slow.putBlob(t.Context(), "a/broken", make([]byte, 20<<20)) }()
	awaitChunk(t, direct)
	link.HalfOpen()
	if err := <-ended; err == nil {
		t.Fatal("the upload succeeded")
	}
	for slow.nats.Stats().Reconnects == 0 || slow.Healthy() != nil {
		time.Sleep(20 * time.Millisecond)
	}
	must(t, slow.putBlob(t.Context(), "a/next", []byte("x")))
	if left := messagesIn(t, direct, blobStream); left != 2 {
		t.Errorf("%d messages are left, want one chunk and its name", left)
	}
}

func TestAnUploadToAFullStoreLeavesNothing(t *testing.T) {
	c := prepared(t)
	must(t, c.Prepare(t.Context(), Topology{MaxBytes: LeastMaxBytes}))
	err := c.putBlob(t.Context(), "a/b", make([]byte, LeastMaxBytes))
	if left := messagesIn(t, c, blobStream); left != 0 || !errors.As(err, new(*jetstream.APIError)) {
		t.Errorf("%d chunks are left; error %v", left, err)
	}
}

func TestAPingWaitsBehindFewBytesThoughHundredsOfTransfersWait(t *testing.T) {
	direct, slow, link := linked(t)
	must(t, direct.putBlob(t.Context(), "a/b", make([]byte, 1<<20)))
	link.SetRate(1_500_000)
	ctx, cancel := context.WithCancel(t.Context())
	var transfers sync.WaitGroup
	defer transfers.Wait()
	defer cancel()
	job := wire.Job{Batches: []jobs.Batch{{Count: 1, Items: []jobs.Item{make([]byte, 100<<10)}}}}
	for batch := range 200 {
		transfers.Go(func() { _, _ = slow.getBlob(ctx, "a/b") })
		transfers.Go(func() { _ = slow.Enqueue(ctx, Bulk, jobID(batch), job) })
	}
	for range 4 {
		up, down := link.Carried()
		must(t, slow.nats.FlushTimeout(time.Minute))
		upAfter, downAfter := link.Carried()
		if passed := max(upAfter-up, downAfter-down); passed > maxWindow {
			t.Errorf("%d bytes passed before the pong", passed)
		}
	}
}

func TestAWindowGrowsOnAFastLinkAndShrinksOnASlowOne(t *testing.T) {
	t.Parallel()
	var w window
	// pass sends a full window, each message of which takes so long.
	pass := func(took time.Duration) {
		var flights []*flight
		for range w.limit() / maxChunk {
			f, err := w.enter(t.Context(), maxChunk)
			must(t, err)
			flights = append(flights, f)
		}
		for _, f := range flights {
			f.began = time.Now().Add(-took)
			w.leave(f, nil)
		}
	}
	for range 20 {
		pass(time.Millisecond)
	}
	if got := w.limit(); got != maxWindow {
		t.Errorf("on a fast link the limit is %d, want %d", got, maxWindow)
	}
	pass(10 * time.Second)
	if got := w.limit(); got != minWindow {
		t.Errorf("on a slow link the limit is %d, want %d", got, minWindow)
	}
}

func TestAJobThatTakesLongerThanAPollToArriveIsNotLost(t *testing.T) {
	direct, slow, link := linked(t)
	must(t, direct.Enqueue(t.Context(), Bulk, jobID(1), wire.Job{Batches: []jobs.Batch{{Count: 1, Items: []jobs.Item{make([]byte, 450_000)}}}}))
	link.SetRate(100_000)
	delivery, err := slow.Take(t.Context(), Bulk)
	must(t, err)
	delivery.Done(t.Context())
}

func TestResultsGoOnPastAMessageLargerThanAnyPull(t *testing.T) {
	c := prepared(t)
	must(t, errorOf(c.js.Publish(t.Context(), resultPrefix+"garbage", make([]byte, 1_000_000))))
	must(t, c.Report(t.Context(), jobID(1), wire.Result{}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := c.Results(ctx, func(IncomingResult) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

// serve answers requests until the test ends.
func serve(t *testing.T, c *Conn, answer func(wire.Request)) {
	listening := make(chan struct{})
	var serving sync.WaitGroup
	t.Cleanup(serving.Wait)
	serving.Go(func() {
		_ = c.Serve(t.Context(), func() { close(listening) }, func(_ context.Context, request wire.Request) wire.Reply {
			answer(request)
			return wire.Reply{}
		})
	})
	<-listening
}

func TestLargeRequestsAreAnsweredWithinABudget(t *testing.T) {
	c := prepared(t)
	const size = largeRequestBudget * 2 / 5
	var held, overBudget atomic.Int32
	serve(t, c, func(wire.Request) {
		defer held.Add(-1)
		if held.Add(1) > largeRequestBudget/size {
			overBudget.Add(1)
		}
		time.Sleep(time.Second)
	})
	logo := make([]byte, size)
	request := wire.Request{Verb: wire.Submit, Order: "a", Submission: &wire.Submission{
		Order: jobs.Order{Inputs: map[jobs.InputName]jobs.Digest{"logo": jobs.DigestOf(logo)}}, Inputs: jobs.Inputs{"logo": logo},
	}}
	var asking errgroup.Group
	for range 3 {
		asking.Go(func() error {
			reply, err := c.Ask(t.Context(), request)
			if reply.Refusal != nil {
				return reply.Refusal
			}
			return err
		})
	}
	if err := asking.Wait(); err != nil || overBudget.Load() > 0 {
		t.Errorf("%d requests were over the budget; error %v", overBudget.Load(), err)
	}
}

func TestACollectorWhoseLeaseHasRunOutAnswersNothing(t *testing.T) {
	c := prepared(t)
	must(t, c.NewLease(Topology{Lease: time.Nanosecond}).Acquire(t.Context(), func() {}))
	serve(t, c, func(wire.Request) {})
	if err := c.ping(t.Context()); !errors.Is(err, ErrNoCollector) {
		t.Errorf("got the error %v", err)
	}
}

func TestServerVersions(t *testing.T) {
	for version, accepted := range map[string]bool{"2.8.4": false, "1.99.0": false, "2.9.10": true, "2.10.0-RC.1": true, "3.0.0": true, "custom": true} {
		if err := checkServerVersion(version); (err == nil) != accepted {
			t.Errorf("%s: got the error %v", version, err)
		}
	}
}

func TestEndingAnOrderCostsTheSameAmongThousands(t *testing.T) {
	c, _, _ := linked(t)
	ctx, orders := t.Context(), 200
	if testutil.Long() {
		orders = 5000
	}
	name := func(order int) jobs.Name { return jobs.Name("order-" + strconv.Itoa(order)) }
	for order := range orders {
		must(t, c.Enqueue(ctx, Express, wire.JobID{Order: name(order), Fingerprint: "f", Step: wire.Make, Place: jobs.Place{Batch: 1}}, wire.Job{}))
		must(t, c.putBlob(ctx, blobName(fmt.Sprintf("%s/logo", name(order))), []byte("x")))
	}
	before, began := c.nats.Stats(), time.Now()
	for order := range orders {
		must(t, c.PurgeOrder(ctx, name(order)))
	}
	received := int(c.nats.Stats().InBytes-before.InBytes) / orders
	t.Logf("each of %d orders took %v and %d bytes", orders, time.Since(began)/time.Duration(orders), received)
	if left := messagesIn(t, c, blobStream) + messagesIn(t, c, JobStream); left != 0 || received > 3000 {
		t.Errorf("%d messages are left, and each order cost %d bytes", left, received)
	}
}
