package fleet

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// upload copies a folder into the bucket, which is quicker than making it there.
func (b *bucket) upload(t *testing.T, dir string) {
	folder, err := store.Open(store.Config{Location: dir})
	must(t, err)
	files, err := folder.List(t.Context(), ".")
	must(t, err)
	var uploading errgroup.Group
	uploading.SetLimit(16)
	for _, file := range files {
		uploading.Go(func() error {
			data, err := folder.Read(t.Context(), file.Key)
			if err != nil {
				return err
			}
			return b.Create(t.Context(), file.Key, data)
		})
	}
	must(t, uploading.Wait())
}

func TestACollectorsStartCostsWhatItsRunningOrdersDo(t *testing.T) {
	parallelUnlessLong(t)
	ended, dir, nats := testutil.Sized(150, 3000), t.TempDir(), rig.StartNATS(t, "")
	collector, worker := startRole(t, "collector", nats, "--out", dir), startRole(t, "worker", nats)
	placeBingo(t, nats, "ended-", ended, "--series", "1", "--data-only")
	collector.await(completeOrders, ended)
	worker.Kill()
	placeBingo(t, nats, "running-", 1, "--series", "1")
	collector.Kill()
	b := startBucket(t)
	b.upload(t, dir)
	b.latency.Store(int64(30 * time.Millisecond))

	// With NATS wiped, only storage can tell which order is running.
	nats.RestartWiped()
	startRole(t, "worker", nats)
	began := time.Now()
	startRole(t, "collector", nats, b.flags()...).await(completeOrders, 1)
	requests := b.requests.Swap(0)
	t.Logf("with %d ended orders, a collector starts and completes the running one in %d requests and %.1f s", ended, requests, time.Since(began).Seconds())
	if requests >= int64(ended) {
		t.Errorf("%d ended orders cost %d requests", ended, requests)
	}

	began = time.Now()
	list := start(t, rig.Command(t, "producer"), []string{"status", "--page", "2", "--nats", nats.URL}).Succeed(waitLimit)
	t.Logf("a page of the list takes %d requests and %.1f s", b.requests.Load(), time.Since(began).Seconds())
	if got, want := strings.Count(list, "ended-"), min(ended+1-100, 100); got != want {
		t.Errorf("the second page has %d orders, want %d", got, want)
	}
}

func TestALongRegistryOpensFromSnapshots(t *testing.T) {
	parallelUnlessLong(t)
	entries, dir, producer := testutil.Sized(260, 3000), t.TempDir(), rig.Command(t, "producer")
	order := strings.Fields("bingo --data-only --registry hall --batch 1 --window 1")
	start(t, producer, order, []string{"--series", strconv.Itoa(entries), "--out", dir}).Succeed(waitLimit)
	b := startBucket(t)
	b.upload(t, dir)
	b.latency.Store(int64(30 * time.Millisecond))

	// The copies have new times, so the first order makes their snapshots again.
	var requests [2]int64
	for i := range requests {
		began := time.Now()
		start(t, producer, order, []string{"--series", "1"}, b.flags()).Succeed(waitLimit)
		requests[i] = b.requests.Swap(0)
		t.Logf("order %d in a copied registry of %d entries takes %d requests and %.1f s", i+1, entries, requests[i], time.Since(began).Seconds())
	}
	if requests[0] < int64(entries) || requests[1] > int64(entries)/2 {
		t.Errorf("the two orders took %v requests", requests)
	}
}
