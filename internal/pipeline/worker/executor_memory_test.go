package worker_test

import (
	"context"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A hungryKind needs a gigabyte to make a batch, and next to nothing to finish.
type hungryKind struct{ kindtest.Kind }

type hungryPlan struct{ jobs.Plan }

func (k hungryKind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	plan, err := k.Kind.Plan(order, inputs)
	return hungryPlan{plan}, err
}

func (hungryPlan) JobBytes() (making, rendering, finishing int) { return 1 << 30, 0, 0 }

// startHungryWorker's jobs to make a batch each put a value in started, and then wait
// for one in proceed.
func (f fixture) startHungryWorker(memoryLimit int64) (started, proceed chan struct{}) {
	started, proceed = make(chan struct{}, 10), make(chan struct{}, 10)
	kind := hungryKind{kindtest.Kind{BeforeMake: func(ctx context.Context) error {
		started <- struct{}{}
		select {
		case <-proceed:
		case <-ctx.Done():
		}
		return ctx.Err()
	}}}
	cfg := worker.Config{Kinds: catalogue.Catalogue{kind}, Concurrency: 3, MemoryLimit: memoryLimit}
	f.background(func(ctx context.Context) { worker.Run(ctx, f.conn, cfg) })
	return started, proceed
}

var otherOrder = kindtest.Order("b", kindtest.Parameters{Count: 2})

func TestJobsThatDoNotFitTogetherTakeTurnsAndASmallOneRunsBeside(t *testing.T) {
	f := newFixture(t)
	started, proceed := f.startHungryWorker(1 << 20)
	f.enqueue(order, wire.Make)
	testutil.Eventually(t, "the first job", func() bool { return len(started) == 1 })
	f.enqueue(order, wire.Finish)
	f.want("parts: [0 batches]")

	f.enqueue(otherOrder, wire.Make)
	testutil.Eventually(t, "the second job to be taken", func() bool {
		backlog, err := f.conn.Backlog(t.Context())
		return err == nil && backlog.Waiting == 0
	})
	// Only time can show that it does not start.
	if time.Sleep(200 * time.Millisecond); len(started) != 1 {
		t.Fatal("both large jobs are running")
	}
	for range 2 {
		proceed <- struct{}{}
		f.want(made)
	}
}

func TestJobsThatFitTogetherRunTogether(t *testing.T) {
	for name, limit := range map[string]int64{"no limit": 0, "a high limit": 3 << 30} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			started, _ := f.startHungryWorker(limit)
			f.enqueue(order, wire.Make)
			f.enqueue(otherOrder, wire.Make)
			testutil.Eventually(t, "both jobs", func() bool { return len(started) == 2 })
		})
	}
}
