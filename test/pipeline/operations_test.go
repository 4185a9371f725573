package pipeline

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestJobsDoNotPileUpWhileThereAreNoWorkers(t *testing.T) {
	t.Parallel()
	p, sub := newCluster(t), order(t, "a", tickets(200))
	js := p.jetStream()
	for range 3 {
		stop := p.startCollector()
		p.submit(sub)
		p.awaitBlocker("a", "no worker takes them")
		if queued := p.messagesIn(js, queue.JobStream); queued != uint64(sub.Window) {
			t.Fatalf("%d jobs are queued, want the window of %d", queued, sub.Window)
		}
		stop()
	}
	// This collector is asked nothing, so it must find the order by itself.
	p.startCollector()
	p.startWorker()
	p.eventually("the manifest", func() bool {
		_, err := os.Stat(filepath.Join(p.out, "a", jobs.ManifestFile))
		return err == nil
	})
	p.checkUndisturbed(sub)
}

func TestLostJobsAndInputsArePutBack(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*cluster, jetstream.JetStream){
		"purged": func(p *cluster, js jetstream.JetStream) {
			for _, stream := range []string{queue.JobStream, "OBJ_TIRADA_BLOBS"} {
				must(p.t, value(js.Stream(p.ctx, stream))(p.t).Purge(p.ctx))
			}
		},
		"stream deleted": func(p *cluster, js jetstream.JetStream) { must(p.t, js.DeleteStream(p.ctx, queue.JobStream)) },
		"consumer deleted": func(p *cluster, js jetstream.JetStream) {
			must(p.t, js.DeleteConsumer(p.ctx, queue.JobStream, "express"))
		},
		"results deleted": func(p *cluster, js jetstream.JetStream) { must(p.t, js.DeleteStream(p.ctx, "TIRADA_RESULTS")) },
		"blobs deleted":   func(p *cluster, js jetstream.JetStream) { must(p.t, js.DeleteObjectStore(p.ctx, "TIRADA_BLOBS")) },
		"server wiped":    func(p *cluster, _ jetstream.JetStream) { p.nats.RestartWiped() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, sub := newCluster(t), order(t, "a", tickets(30), withPoster)
			js := p.jetStream()
			p.startCollector()
			p.submit(sub)
			p.eventually("the jobs", func() bool { return p.messagesIn(js, queue.JobStream) == 3 })
			lose(p, js)
			p.startWorker()
			p.finish("a", orders.Complete)
			p.checkUndisturbed(sub)
		})
	}
}

func TestACancelledOrderStaysSoUntilItIsRetried(t *testing.T) {
	t.Parallel()
	p, sub := newCluster(t), order(t, "a", tickets(100))
	stop := p.startCollector()
	p.submit(sub)
	for range 2 {
		if status := value(p.Cancel(p.ctx, "a"))(t); status.State != orders.Cancelled {
			t.Fatalf("got %+v", status)
		}
	}
	if queued := p.messagesIn(p.jetStream(), queue.JobStream); queued != 0 {
		t.Errorf("%d jobs are still queued", queued)
	}
	stop()

	p.startCollector()
	p.startWorker()
	p.submit(order(t, "b", tickets(100)))
	p.finish("b", orders.Complete)
	if status := p.submit(sub); status.State != orders.Cancelled || len(digests(t, p.out+"/a")) != 1 {
		t.Fatalf("the order was revived: %+v", status)
	}
	if list := value(p.List(p.ctx, 1))(t).Orders; len(list) != 2 || list[0].Order != "b" || list[1].State != orders.Cancelled {
		t.Errorf("got the list %+v", list)
	}

	value(p.Retry(p.ctx, "a"))(t)
	p.finish("a", orders.Complete)
	p.checkUndisturbed(sub)
	_, err := p.Cancel(p.ctx, "a")
	wantError(t, err, "already complete")
}

func TestFinishedOrdersLeaveNothingInNATS(t *testing.T) {
	t.Parallel()
	p := newCluster(t)
	var jammed atomic.Bool
	p.startCollector()
	p.startWorker(unruly{spoil: func(_ context.Context, good []jobs.Item) ([]jobs.Item, error) {
		if !jammed.Swap(true) {
			return nil, os.ErrClosed
		}
		return good, nil
	}})
	p.submit(order(t, "bad", tickets(50), withPoster))
	p.submit(order(t, "hopeless", raffleOptions{Tickets: 50, Batch: 10, Below: 15}, withPoster))
	p.finish("bad", orders.Complete)
	p.finish("hopeless", orders.Failed)

	js := p.jetStream()
	p.eventually("NATS to hold only the lease", func() bool {
		var messages uint64
		for stream := range js.ListStreams(p.ctx).Info() {
			messages += stream.State.Msgs
		}
		return messages == 1
	})
}

// counting is the raffle with a tap on every job that makes tickets.
type counting struct {
	raffle
	tap func(jobs.Name, jobs.Place)
}

func (c counting) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	plan, err := c.raffle.Plan(order, inputs)
	return countingPlan{plan, func(place jobs.Place) { c.tap(order.Name, place) }}, err
}

type countingPlan struct {
	jobs.Plan
	tap func(jobs.Place)
}

func (p countingPlan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	p.tap(place)
	return p.Plan.Make(ctx, place)
}

func TestASmallOrderOvertakesAHugeOne(t *testing.T) {
	t.Parallel()
	p, huge := newCluster(t), order(t, "huge", tickets(20_000))
	huge.Window = 1000
	js := p.jetStream()
	p.startCollector()
	p.submit(huge)
	p.eventually("the huge order's jobs", func() bool { return p.messagesIn(js, queue.JobStream) == 1000 })
	p.submit(order(t, "small", tickets(10)))
	p.eventually("the small order's job", func() bool { return p.messagesIn(js, queue.JobStream) == 1001 })

	var hugeJobs, before atomic.Int32
	p.startWorkerWith(worker.Config{Concurrency: 1, Kinds: catalogue.Catalogue{counting{tap: func(name jobs.Name, _ jobs.Place) {
		if name == "huge" {
			hugeJobs.Add(1)
		} else {
			before.Store(hugeJobs.Load())
		}
	}}}})
	p.finish("small", orders.Complete)
	if before.Load() > 200 {
		t.Errorf("%d of the 1,000 jobs that were queued ahead of the small order ran before it", before.Load())
	}
}

func TestAnOrderWaitsOutAFullStream(t *testing.T) {
	t.Parallel()
	for _, stream := range []string{queue.JobStream, "TIRADA_RESULTS", "OBJ_TIRADA_BLOBS"} {
		t.Run(stream, func(t *testing.T) {
			t.Parallel()
			p, sub := newCluster(t), order(t, "a", raffleOptions{Tickets: 200_000, Batch: 100_000, Below: 1e15})
			if stream != "OBJ_TIRADA_BLOBS" {
				sub = order(t, "a", raffleOptions{Tickets: 200, Batch: 100, Below: 1e15})
			}
			js := p.jetStream()
			limit := func(bytes int64) {
				config := value(js.Stream(p.ctx, stream))(t).CachedInfo().Config
				config.MaxBytes = bytes
				value(js.UpdateStream(p.ctx, config))(t)
			}
			p.startCollector()
			value(p.List(p.ctx, 1))(t)
			limit(map[string]int64{queue.JobStream: 100, "TIRADA_RESULTS": 1000, "OBJ_TIRADA_BLOBS": 1 << 20}[stream])
			p.startWorker()
			p.submit(sub)
			p.awaitBlocker("a", "NATS is full")
			limit(-1)
			p.finish("a", orders.Complete)
			p.checkUndisturbed(sub)
		})
	}
}

func TestAnOrderWaitsOutAFullDisk(t *testing.T) {
	t.Parallel()
	disk := rig.NewDisk(t, 32<<20)
	p, sub := newClusterIn(t, disk.Dir, ""), order(t, "a", tickets(50), withPoster)
	p.startCollector()
	p.submit(sub)
	disk.Fill(2 << 20)
	p.startWorker()
	p.awaitBlocker("a", "full")
	for name := range digests(t, p.out+"/a") {
		must(t, orders.CheckWhole(name, value(os.ReadFile(filepath.Join(p.out, "a", name)))(t)))
	}
	disk.MakeRoom()
	p.finish("a", orders.Complete)
	p.checkUndisturbed(sub)
}
