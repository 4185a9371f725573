package fleet

import (
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// filesIn returns the digests of the files below a folder that have an extension.
func (b *bucket) filesIn(t *testing.T, folder store.Key, extension string) map[string]jobs.Digest {
	entries, err := b.List(t.Context(), folder)
	must(t, err)
	digests := map[string]jobs.Digest{}
	for _, entry := range entries {
		if path.Ext(string(entry.Key)) == extension {
			data, err := b.Read(t.Context(), entry.Key)
			must(t, err)
			digests[path.Base(string(entry.Key))] = jobs.DigestOf(data)
		}
	}
	return digests
}

func TestGroupCommitOnSlowStorageGivesTheCardsOfTheRelease(t *testing.T) {
	parallelUnlessLong(t)
	const batch = 100
	batches := testutil.Sized(24, 300)
	order := strings.Fields("bingo --order slow --seed slow --window 256 --batch " + strconv.Itoa(batch) + " --series " + strconv.Itoa(batches*batch))
	run := func(producer string) (*bucket, time.Duration) {
		b := startBucket(t)
		b.latency.Store(int64(100 * time.Millisecond))
		began := time.Now()
		start(t, producer, order, b.flags()).Succeed(waitLimit)
		return b, time.Since(began)
	}
	released, current := rig.Released(t, "producer"), rig.Command(t, "producer")
	before, slow := run(released)
	after, fast := run(current)

	want := before.filesIn(t, "slow", ".csv")
	if diff := cmp.Diff(want, after.filesIn(t, "slow", ".csv")); diff != "" || len(want) != batches {
		t.Errorf("%d data files differ (-release +now):\n%s", len(want), diff)
	}
	entries := len(after.filesIn(t, "_logs", ".entry"))
	if entries >= batches {
		t.Errorf("%d batches took %d entries", batches, entries)
	}
	t.Logf("%d batches at 100 ms a request: %.1f s in %d entries, against the release's %.1f s: %.1f times as fast",
		batches, fast.Seconds(), entries, slow.Seconds(), slow.Seconds()/fast.Seconds())
}

func TestSilentStorageIsNamedByStatusAndReadiness(t *testing.T) {
	parallelUnlessLong(t)
	s3, nats := startS3(t), rig.StartNATS(t, "")
	link := rig.StartProxy(t, s3.Address)
	collector := startRole(t, "collector", nats, "--out", s3.Location(), "--s3-endpoint", "http://"+link.Address)
	collector.await("tirada_collector_active", 1)
	link.SetStalled(true)
	began := time.Now()

	status := start(t, rig.Command(t, "producer"), []string{"status", "--nats", nats.URL, "--timeout", "10s"})
	testutil.Eventually(t, "readiness to fail", func() bool {
		_, err := rig.Fetch(collector.url+"/readyz", nil)
		return err != nil
	})
	unready := time.Since(began)
	status.WaitForOutput("storage at " + s3.Location() + " has stopped answering")
	t.Logf("/readyz fails after %.0f s, and status names storage after %.0f s", unready.Seconds(), time.Since(began).Seconds())
	if code := status.Wait(waitLimit); code != 1 || strings.Contains(status.Stderr(), "start one") {
		t.Errorf("status exits with %d:\n%s", code, status.Stderr())
	}

	link.SetStalled(false)
	start(t, rig.Command(t, "producer"), []string{"status", "--nats", nats.URL, "--timeout", waitLimit.String()}).Succeed(waitLimit)
}
