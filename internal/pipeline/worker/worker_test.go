package worker_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

var order = kindtest.Order("a", kindtest.Parameters{Count: 2})

const (
	made = "parts: [0 1]"
	// maxRetries is how often a worker starts a job again.
	maxRetries = 4
)

func failing(err error) kindtest.Kind {
	return kindtest.Kind{BeforeMake: func(context.Context) error { return err }}
}

func TestEachStepReportsItsParts(t *testing.T) {
	f := newFixture(t)
	f.startWorker(kindtest.Kind{}, 0)
	batch := jobs.Batch{Index: 1, Count: 1, Items: []jobs.Item{[]byte("7")}}
	f.enqueue(order, wire.Make)
	f.want(made)
	f.enqueue(order, wire.Render, batch)
	f.want("parts: [%PDF-1.3\n[7]")
	f.enqueue(order, wire.Finish, batch)
	f.want("parts: [1 batches]")
	f.awaitEmptyQueue()
}

func TestAFinalErrorFailsAtOnceInTheWorkersNotation(t *testing.T) {
	f := newFixture(t)
	f.startWorker(failing(jobs.Final(problem.Errorf("use a larger {size}"))), 0)
	f.enqueue(order, wire.Make)
	f.want("failure: use a larger --size")
	f.awaitEmptyQueue()
}

func TestAPanicIsRetriedUntilTheRetriesRunOut(t *testing.T) {
	f := newFixture(t)
	f.enqueue(order, wire.Make)
	f.takeAndReturn(queue.History{Retries: maxRetries - 2, Cause: "earlier"})
	f.startWorker(kindtest.Kind{BeforeMake: func(context.Context) error { panic("oops") }}, 0)
	f.want("setback: panic: oops")
	f.want("failure: it was tried 5 times: panic: oops")
}

func TestAJobOverItsLimitIsStopped(t *testing.T) {
	f := newFixture(t)
	f.startWorker(kindtest.Kind{BeforeMake: func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }}, time.Millisecond)
	f.enqueue(order, wire.Make)
	f.want("setback: it took over 1ms; use a smaller --batch, or raise the workers' --job-limit")
}

func TestAJobThatKeptKillingWorkersIsNotStartedAgain(t *testing.T) {
	f := newFixture(t)
	f.enqueue(order, wire.Make)
	f.takeAndReturn(queue.History{Retries: maxRetries})
	f.startWorker(kindtest.Kind{}, 0)
	f.want("failure: it was started 5 times, and each time its worker died or went silent; give the workers more memory, or use a smaller --batch")
}

func TestAJobThatIsNotWhatItsIDSaysIsDropped(t *testing.T) {
	f := newFixture(t)
	id := wire.JobID{Order: "a", Fingerprint: "another", Step: wire.Make, Place: jobs.Place{Batch: 1}}
	must(t, f.conn.Enqueue(t.Context(), queue.Bulk, id, wire.Job{Order: order}))
	f.startWorker(failing(errors.New("it ran")), 0)
	f.awaitEmptyQueue()
	if len(f.results) > 0 {
		t.Errorf("got %s", f.next())
	}
}

func TestARedeliveredMessageThatNamesNoJobIsDropped(t *testing.T) {
	f := newFixture(t)
	_, err := f.js.Publish(t.Context(), "tirada.jobs.bulk.nonsense", nil)
	must(t, err)
	delivery, err := f.conn.Take(t.Context(), queue.Bulk)
	must(t, err)
	delivery.Return(0)
	f.startWorker(kindtest.Kind{}, 0)
	f.awaitEmptyQueue()
}

func TestAnUnreadableHistoryIsReportedAndTheJobWaits(t *testing.T) {
	f := newFixture(t)
	f.enqueue(order, wire.Make)
	f.takeAndReturn(queue.History{})
	must(t, f.js.DeleteKeyValue(t.Context(), "TIRADA_ATTEMPTS"))
	began := time.Now()
	f.startWorker(kindtest.Kind{}, 0)
	f.want("setback: cannot read how often it was tried")
	must(t, f.conn.Prepare(t.Context(), queue.Topology{}))
	f.wantAtLast(made)
	// A slow machine can only make the wait longer.
	if waited := time.Since(began); waited < time.Second {
		t.Errorf("the job came back after %v", waited)
	}
}

func TestAJobOfALaterReleaseIsLeftForALaterWorker(t *testing.T) {
	t.Parallel()
	laterEngine := order
	laterEngine.Engine = 2
	for name, order := range map[string]jobs.Order{
		"engine":    laterEngine,
		"parameter": kindtest.Order("a", kindtest.Parameters{Count: 2, Colour: "red"}),
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.enqueue(order, wire.Make)
			// With one retry left, the job would fail if declining counted.
			f.takeAndReturn(queue.History{Retries: maxRetries - 1, Cause: "earlier"})
			stop := f.startWorker(kindtest.Kind{}, 0)
			for range 2 {
				if got := f.next(); !strings.HasPrefix(got, "setback") || !strings.HasSuffix(got, "it needs a later release of Tirada") {
					t.Fatalf("got %q", got)
				}
			}
			stop()
			f.startWorker(kindtest.Kind{Later: true}, 0)
			f.wantAtLast(made)
		})
	}
}
