package pipeline

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// unruly is the raffle with a fault planted in the second batch of the order "bad".
type unruly struct {
	raffle
	spoil func(context.Context, []jobs.Item) ([]jobs.Item, error)
}

func (u unruly) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	plan, err := u.raffle.Plan(order, inputs)
	if order.Name == "bad" {
		plan = unrulyPlan{plan, u}
	}
	return plan, err
}

type unrulyPlan struct {
	jobs.Plan
	kind unruly
}

func (p unrulyPlan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	items, err := p.Plan.Make(ctx, place)
	if err != nil || place.Batch != 2 {
		return items, err
	}
	return p.kind.spoil(ctx, items)
}

func TestAJobThatKeepsFailingFailsOnlyItsOrder(t *testing.T) {
	t.Parallel()
	type items = []jobs.Item
	for cause, c := range map[string]struct {
		tries int32
		spoil func(context.Context, items) (items, error)
	}{
		"it was tried 5 times: out of ink": {5, func(context.Context, items) (items, error) { return nil, errors.New("out of ink") }},
		"failed: no such colour":           {1, func(context.Context, items) (items, error) { return nil, jobs.Final(errors.New("no such colour")) }},
		"panic: torn":                      {5, func(context.Context, items) (items, error) { panic("torn") }},
		"it took over":                     {5, func(ctx context.Context, _ items) (items, error) { <-ctx.Done(); return nil, ctx.Err() }},
		`"-1" is no ticket`:                {5, func(_ context.Context, good items) (items, error) { return append(good, jobs.Item("-1")), nil }},
		"9 candidates for 10 places":       {5, func(_ context.Context, good items) (items, error) { return good[1:], nil }},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			p, bad := newCluster(t), order(t, "bad", tickets(50))
			var tries atomic.Int32
			p.startCollector()
			stopWorker := p.startWorkerWith(worker.Config{Concurrency: 2, JobLimit: 100 * time.Millisecond, Kinds: catalogue.Catalogue{
				unruly{spoil: func(ctx context.Context, good items) (items, error) { tries.Add(1); return c.spoil(ctx, good) }},
			}})
			p.submit(bad)
			p.submit(order(t, "good", tickets(50)))
			p.finish("good", orders.Complete)
			status := p.finish("bad", orders.Failed)
			wantError(t, errors.New(status.LastError), "the job to make batch 2")
			wantError(t, errors.New(status.LastError), cause)
			// A busy machine may add a delivery, or spend one on a silent worker.
			if got := tries.Load(); got < min(c.tries, 3) || got > c.tries+2 {
				t.Errorf("the job ran %d times, want about %d", got, c.tries)
			}

			stopWorker()
			p.startWorker()
			value(p.Retry(p.ctx, "bad"))(t)
			p.finish("bad", orders.Complete)
			p.checkUndisturbed(bad)
		})
	}
}

func TestAPassingFaultIsRetried(t *testing.T) {
	t.Parallel()
	p, sub := newCluster(t), order(t, "bad", tickets(50))
	var tries atomic.Int32
	p.startCollector()
	p.startWorker(unruly{spoil: func(_ context.Context, good []jobs.Item) ([]jobs.Item, error) {
		if tries.Add(1) < 3 {
			return nil, errors.New("paper jam")
		}
		return good, nil
	}})
	p.submit(sub)
	if status := p.finish("bad", orders.Complete); status.LastError != "" || tries.Load() < 3 {
		t.Errorf("got %+v after %d tries", status, tries.Load())
	}
	p.checkUndisturbed(sub)
}

// doomedWorkerVariable turns the test binary into a worker that a job kills.
const doomedWorkerVariable = "PIPELINE_TEST_DOOMED_WORKER"

func runDoomedWorker(url string) {
	ctx := context.Background()
	conn, err := queue.ConnectWithRetry(ctx, queue.Config{URL: url, Client: "doomed"})
	if err != nil {
		panic(err)
	}
	worker.Run(ctx, conn, worker.Config{Concurrency: 4, Kinds: catalogue.Catalogue{
		unruly{spoil: func(context.Context, []jobs.Item) ([]jobs.Item, error) { os.Exit(9); return nil, nil }},
	}})
}

func TestAJobThatKillsItsWorkerFailsOnlyItsOrder(t *testing.T) {
	t.Parallel()
	p, good := newCluster(t), order(t, "good", tickets(300))
	p.startCollector()
	p.submit(order(t, "bad", tickets(50)))
	p.submit(good)
	worker := rig.Start(t, rig.Cmd{Path: value(os.Executable())(t), Env: []string{doomedWorkerVariable + "=" + p.nats.URL}})
	p.eventually("both orders to end", func() bool {
		if !worker.Running() {
			worker.Restart()
		}
		return !slices.ContainsFunc(value(p.List(p.ctx, 1))(t).Orders, func(s wire.Status) bool { return s.State == orders.Running })
	})
	wantError(t, errors.New(p.finish("bad", orders.Failed).LastError), "make batch 2 failed: it was started 5 times, and each time its worker died")
	p.finish("good", orders.Complete)
	p.checkUndisturbed(good)
}

// nextRaffle is the raffle as a later release has it.
type nextRaffle struct{ raffle }

func (nextRaffle) Engine() int { return 2 }

// tombola is a kind that only a later release has.
type tombola struct{ raffle }

func (tombola) Name() jobs.KindName { return "tombola" }

func TestAJobWaitsForAWorkerThatKnowsIt(t *testing.T) {
	t.Parallel()
	for blocker, kind := range map[string]jobs.Kind{`no kind "tombola"`: tombola{}, "no version 2 of the raffle engine": nextRaffle{}} {
		t.Run(blocker, func(t *testing.T) {
			t.Parallel()
			p, sub := newCluster(t), order(t, "new", tickets(5))
			sub.Order.Kind, sub.Order.Engine = kind.Name(), kind.Engine()
			p.startCollector(kind)
			p.startWorker()
			p.submit(sub)
			p.awaitBlocker("new", blocker)
			p.submit(order(t, "old", tickets(30)))
			p.finish("old", orders.Complete)

			js, others := p.jetStream(), uint64(1+3+3+1)
			p.eventually("more deliveries than a job has attempts", func() bool {
				lane := value(js.Consumer(p.ctx, queue.JobStream, string(queue.Express)))(t)
				return lane.CachedInfo().Delivered.Consumer > others+5
			})
			p.startWorker(kind)
			p.finish("new", orders.Complete)
		})
	}
}

func TestAnOlderCollectorLeavesAnOrderForANewerOne(t *testing.T) {
	t.Parallel()
	p, sub := newCluster(t), order(t, "new", tickets(5))
	sub.Order.Kind = tombola{}.Name()
	stop := p.startCollector(tombola{})
	p.submit(sub)
	stop()

	stop = p.startCollector()
	p.awaitBlocker("new", `no kind "tombola"`)
	stop()

	p.startCollector(tombola{})
	p.startWorker(tombola{})
	p.finish("new", orders.Complete)
}

func TestStrayMessagesStopNoOrder(t *testing.T) {
	t.Parallel()
	p, sub := newCluster(t), order(t, "a", tickets(30))
	p.startCollector()
	p.submit(sub)
	js, fingerprint := p.jetStream(), value(orders.FingerprintOf(sub.Order))(t)
	first := wire.JobID{Order: "a", Fingerprint: fingerprint, Step: wire.Make, Place: jobs.Place{Batch: 1}}
	p.eventually("the jobs", func() bool { return p.messagesIn(js, queue.JobStream) == 3 })

	current, later := nats.Header{"Tirada-Version": {"1"}}, nats.Header{"Tirada-Version": {"2"}}
	impostor := order(t, "a", raffleOptions{Tickets: 30, Batch: 10, Below: 100})
	for _, msg := range []*nats.Msg{
		{Subject: "tirada.jobs.express.garbage", Data: []byte("\x00\xff")},
		{Subject: "tirada.jobs.bulk.x.y.make.1.0", Header: current, Data: []byte("{}")},
		{Subject: "tirada.jobs.bulk.x.y.make.2.0", Header: nats.Header{"Tirada-Version": {"1"}, "Tirada-Blob": {"nowhere"}}},
		{Subject: "tirada.jobs.bulk." + first.String(), Header: current, Data: value(wire.Job{Order: impostor.Order}.Encode())(t)},
		{Subject: "tirada.jobs.bulk.from.the.future", Header: later},
		{Subject: "tirada.results.garbage"},
		{Subject: "tirada.results." + first.String(), Header: current, Data: []byte("garbage")},
	} {
		value(js.PublishMsg(p.ctx, msg))(t)
	}
	must(t, js.Conn().Publish("tirada.control", []byte("garbage")))
	forged := slices.Repeat([][]byte{[]byte("not a number")}, 10)
	must(t, p.Conn.Report(p.ctx, first, wire.Result{Parts: forged}))
	p.awaitBlocker("a", `invalid result: "not a number" is no ticket`)

	p.startWorker()
	p.finish("a", orders.Complete)
	p.checkUndisturbed(sub)
	p.eventually("all but the later release's job to be dropped", func() bool { return p.messagesIn(js, queue.JobStream) == 1 })
	value(value(js.Stream(p.ctx, queue.JobStream))(t).GetLastMsgForSubject(p.ctx, "tirada.jobs.bulk.from.the.future"))(t)
}

func TestAStoppingWorkerFinishesItsJobOrGivesItBack(t *testing.T) {
	t.Parallel()
	for name, drain := range map[string]time.Duration{"finishes": hangLimit, "gives back": 0} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p, sub := newCluster(t), order(t, "bad", tickets(20))
			p.startCollector()
			p.submit(sub)
			// More workers stop with the job in hand than it has attempts.
			for range 7 {
				began, release := make(chan struct{}), make(chan struct{})
				var finished atomic.Bool
				stop := p.startWorkerWith(worker.Config{Concurrency: 2, Drain: drain, Kinds: catalogue.Catalogue{
					unruly{spoil: func(ctx context.Context, good []jobs.Item) ([]jobs.Item, error) {
						close(began)
						select {
						case <-release:
							finished.Store(true)
							return good, nil
						case <-ctx.Done():
							return nil, ctx.Err()
						}
					}},
				}})
				<-began
				var stopping sync.WaitGroup
				stopping.Go(stop)
				if drain > 0 {
					time.AfterFunc(200*time.Millisecond, func() { close(release) })
				}
				if stopping.Wait(); finished.Load() != (drain > 0) {
					t.Fatalf("the job finished: %t", finished.Load())
				}
				if finished.Load() {
					break
				}
			}
			p.startWorker(unruly{spoil: func(_ context.Context, good []jobs.Item) ([]jobs.Item, error) {
				if drain > 0 {
					t.Error("a job that was drained ran again")
				}
				return good, nil
			}})
			p.finish("bad", orders.Complete)
			p.checkUndisturbed(sub)
		})
	}
}
