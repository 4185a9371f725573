package collector_test

import (
	"bytes"
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/kindtest"
	"github.com/tirada/tirada/pkg/jobs"
)

// A bulkyKind pads the results of its order "bulky", whose first batch waits for a signal.
type bulkyKind struct {
	kindtest.Kind
	resultBytes int
	proceed     chan struct{}
	// made counts the workers' results, and opened those that the collector has checked.
	made, opened atomic.Int64
}

type bulkyPlan struct {
	jobs.Plan
	kind *bulkyKind
}

func (k *bulkyKind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	plan, err := k.Kind.Plan(order, inputs)
	if order.Name == "bulky" {
		plan = bulkyPlan{plan, k}
	}
	return plan, err
}

// Make adds a spare candidate that is mostly zeros.
func (p bulkyPlan) Make(ctx context.Context, place jobs.Place) ([]jobs.Item, error) {
	if place.Batch == 1 {
		select {
		case <-p.kind.proceed:
		case <-ctx.Done():
		}
	}
	defer p.kind.made.Add(1)
	items, err := p.Plan.Make(ctx, place)
	return append(items, bytes.Repeat([]byte("0"), p.kind.resultBytes)), err
}

func (p bulkyPlan) Check(place jobs.Place, items []jobs.Item) ([][]jobs.Key, error) {
	p.kind.opened.Add(1)
	return p.Plan.Check(place, items)
}

// pileUp returns once the first batch has the only job left.
func pileUp(t *testing.T, batches, resultBytes int, memory int64) (node, *bulkyKind) {
	kind := &bulkyKind{resultBytes: resultBytes, proceed: make(chan struct{})}
	n := startNodeWith(t, collector.Config{Kinds: catalogue.Catalogue{kind}, Store: newStore(t), Memory: memory})
	n.startWorker(kind)
	request := submission(numbers("bulky", batches*kindtest.BatchSize))
	request.Submission.Window = orders.Window(batches)
	n.status(request)
	testutil.Eventually(t, "the results to pile up", func() bool {
		outstanding, err := n.conn.Outstanding(t.Context())
		return err == nil && len(outstanding) == 1 && kind.opened.Load() > 0
	})
	return n, kind
}

func TestResultsBehindASlowBatchKeepWithinTheBudget(t *testing.T) {
	t.Parallel()
	// These come inline, in the object store, and each larger than its share.
	for _, c := range []struct{ resultBytes, held int }{{100 << 10, 10}, {1 << 20, 1}, {2 << 20, 1}} {
		t.Run(fmt.Sprint(c.resultBytes), func(t *testing.T) {
			t.Parallel()
			const batches = 16
			n, kind := pileUp(t, batches, c.resultBytes, 16<<20)
			n.submit(numbers("small", 6))
			n.wantEnd("small", orders.Complete)
			// A reservation has some bytes to spare, so one result fewer may fit.
			testutil.Eventually(t, "the budget to fill", func() bool { return kind.opened.Load() >= int64(c.held-1) })
			if opened := kind.opened.Load(); opened > int64(c.held) {
				t.Errorf("the collector holds %d results, want at most %d", opened, c.held)
			}

			close(kind.proceed)
			n.wantEnd("bulky", orders.Complete)
			if made := kind.made.Load(); made >= 2*batches {
				t.Errorf("%d batches were made %d times", batches, made)
			}
			testutil.Eventually(t, "the memory to be given back", func() bool {
				return n.gauge("tirada_collector_memory_bytes", "items")+n.gauge("tirada_collector_memory_bytes", "files") == 0
			})
		})
	}
}

func TestOrdersWhosePlansDoNotFitWaitForTheOthers(t *testing.T) {
	t.Parallel()
	n := startNodeWith(t, collector.Config{Kinds: catalogue.Catalogue{kindtest.Kind{}}, Store: newStore(t), Memory: 4 * 250 << 10})
	for i := range 6 {
		request, logo := submission(numbers(nameOf(i), 2)), bytes.Repeat([]byte{byte(i)}, 100<<10)
		request.Submission.Inputs = jobs.Inputs{"logo": logo}
		request.Submission.Order.Inputs = map[jobs.InputName]jobs.Digest{"logo": jobs.DigestOf(logo)}
		if n.status(request); i == 1 {
			n.wantJobsOf(nameOf(0), nameOf(1))
		}
	}
	n.submit(numbers("plain", 2))
	n.wantJobsOf(nameOf(0), nameOf(1), "plain")
	n.awaitBlocker(nameOf(5), "raise the collector's --memory")
	n.startWorker(kindtest.Kind{})
	for i := range 6 {
		n.wantEnd(nameOf(i), orders.Complete)
	}
}
