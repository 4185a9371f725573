package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

const blobStream = "OBJ_TIRADA_BLOBS"

// A linkedFleet is the roles on one server, with the chosen ones behind a proxy.
type linkedFleet struct {
	t      *testing.T
	server *rig.NATS
	link   *rig.Proxy
	behind []string
	js     jetstream.JetStream
}

func newLinkedFleet(t *testing.T, behind ...string) *linkedFleet {
	server := rig.StartNATS(t, "")
	return &linkedFleet{t: t, server: server, link: rig.StartProxy(t, server.Address), behind: behind, js: jetStreamAt(t, server.URL)}
}

func jetStreamAt(t *testing.T, url string) jetstream.JetStream {
	t.Helper()
	conn, err := nats.Connect(url)
	must(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	must(t, err)
	return js
}

func streamInfo(t *testing.T, js jetstream.JetStream, name string) *jetstream.StreamInfo {
	t.Helper()
	stream, err := js.Stream(t.Context(), name)
	must(t, err)
	return stream.CachedInfo()
}

func startRole(t *testing.T, url, role string, args ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, rig.Cmd{Path: rig.Command(t, role), Args: append(args, "--nats", url)})
}

func (f *linkedFleet) start(role string, args ...string) *rig.Process {
	f.t.Helper()
	if slices.Contains(f.behind, role) {
		return startRole(f.t, "nats://"+f.link.Address, role, args...)
	}
	return startRole(f.t, f.server.URL, role, args...)
}

// startDaemons returns once a collector and a worker are at work.
func (f *linkedFleet) startDaemons(collectorArgs ...string) (collector, worker *rig.Process) {
	f.t.Helper()
	collector = f.start("collector", collectorArgs...)
	collector.WaitForOutput("collecting")
	worker = f.start("worker", "--concurrency", "2")
	worker.WaitForOutput("working")
	return collector, worker
}

// An orderCost is what one order took.
type orderCost struct {
	took time.Duration
	// bytes crossed the link in its busier direction.
	bytes int64
	// jobs counts every delivery to a worker.
	jobs uint64
}

func (f *linkedFleet) order(args ...string) orderCost {
	f.t.Helper()
	up, down := f.link.Carried()
	jobs, began := f.deliveries(), time.Now()
	f.start("producer", args...).Succeed(waitLimit)
	took := time.Since(began)
	upAfter, downAfter := f.link.Carried()
	return orderCost{took, max(upAfter-up, downAfter-down), f.deliveries() - jobs}
}

func (f *linkedFleet) deliveries() (count uint64) {
	f.t.Helper()
	for _, lane := range queue.Lanes {
		consumer, err := f.js.Consumer(f.t.Context(), queue.JobStream, string(lane))
		must(f.t, err)
		count += consumer.CachedInfo().Delivered.Consumer
	}
	return count
}

func (f *linkedFleet) awaitNoBlobs() {
	f.t.Helper()
	testutil.Eventually(f.t, "NATS to hold no chunks", func() bool { return streamInfo(f.t, f.js, blobStream).State.Msgs == 0 })
}

// compareOnSlowLink runs an order at full speed, which shows what it needs, and
// then at a rate.
func (f *linkedFleet) compareOnSlowLink(rate int, args ...string) {
	f.t.Helper()
	fast := f.order(append(args, "--order", "fast")...)
	f.link.SetRate(rate)
	slow := f.order(append(args, "--order", "slow")...)
	transfer := time.Duration(fast.bytes) * time.Second / time.Duration(rate)
	ratio := slow.took.Seconds() / transfer.Seconds()
	f.t.Logf("at full speed: %.1f MB and %d jobs in %.1f s", float64(fast.bytes)/1e6, fast.jobs, fast.took.Seconds())
	f.t.Logf("at %.2f MB/s: %.1f MB and %d jobs in %.1f s, %.2f times the transfer's %.1f s",
		float64(rate)/1e6, float64(slow.bytes)/1e6, slow.jobs, slow.took.Seconds(), ratio, transfer.Seconds())
	if slow.jobs > fast.jobs+fast.jobs/10 {
		f.t.Errorf("the slow link took %d jobs for %d", slow.jobs, fast.jobs)
	}
	if testutil.Long() && ratio > 1.5 {
		f.t.Errorf("the order took %.2f times its transfer", ratio)
	}
	f.awaitNoBlobs()
}

func wantSilenceAbout(t *testing.T, role *rig.Process, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(role.Stderr(), text) {
			t.Errorf("the log says %q", text)
		}
	}
}

func TestACollectorOnASlowLinkKeepsItsLeaseAndRepeatsNoJobs(t *testing.T) {
	t.Parallel()
	f := newLinkedFleet(t, "collector")
	collector, _ := f.startDaemons()
	f.compareOnSlowLink(testutil.Sized(750_000, 1_500_000), "bingo", "--series", strconv.Itoa(testutil.Sized(12_000, 100_000)))
	wantSilenceAbout(t, collector, "lost the lease", "lost NATS")
}

func TestAWorkerOnASlowLinkDeliversLargeBatches(t *testing.T) {
	t.Parallel()
	f := newLinkedFleet(t, "worker")
	_, worker := f.startDaemons()
	batch := testutil.Sized(8000, 20_000)
	f.compareOnSlowLink(testutil.Sized(400_000, 750_000), "bingo", "--series", strconv.Itoa(testutil.Sized(batch, 2*batch)), "--batch", strconv.Itoa(batch))
	wantSilenceAbout(t, worker, "cannot report", "lost NATS")
}

// paddedPack writes a pack of one level that is as large as asked.
func paddedPack(t *testing.T, size int) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pack.jsonl")
	var pack strings.Builder
	for level := 1; pack.Len() < size; level++ {
		fmt.Fprintf(&pack, `{"level":%d,"tiles":[[0,0,0,1],[4,0,0,1]],"note":%q}`+"\n", level, strings.Repeat("x", 50_000))
	}
	must(t, os.WriteFile(path, []byte(pack.String()), 0o600))
	return path
}

func TestALargeRequestCrossesASlowLinkOnce(t *testing.T) {
	t.Parallel()
	for _, role := range []string{"producer", "collector"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			f := newLinkedFleet(t, role)
			f.start("collector").WaitForOutput("collecting")
			// Either size takes longer than a fixed deadline would allow.
			size, rate := testutil.Sized(2_000_000, 20_000_000), testutil.Sized(150_000, 750_000)
			f.link.SetRate(rate)
			cost := f.order("levels", "--pack", paddedPack(t, size), "--order", "large", "--detach")
			t.Logf("a pack of %.1f MB: %.1f MB in %.1f s", float64(size)/1e6, float64(cost.bytes)/1e6, cost.took.Seconds())
			if cost.bytes > int64(size)*3/2 {
				t.Errorf("%d bytes crossed the link for a pack of %d", cost.bytes, size)
			}
			f.start("producer", "cancel", "large").Succeed(waitLimit)
			f.awaitNoBlobs()
		})
	}
}

func TestAnInterruptedProducerLeavesNoChunks(t *testing.T) {
	t.Parallel()
	f := newLinkedFleet(t, "producer")
	f.start("collector").WaitForOutput("collecting")
	f.link.SetRate(750_000)
	producer := f.start("producer", "levels", "--pack", paddedPack(t, 8_000_000), "--order", "large")
	testutil.Eventually(t, "the upload to begin", func() bool { return streamInfo(t, f.js, blobStream).State.Msgs > 0 })
	producer.Terminate()
	producer.Wait(waitLimit)
	if left := streamInfo(t, f.js, blobStream).State.Msgs; left != 0 {
		t.Errorf("%d chunks are left", left)
	}
}

func TestTheChunksOfAKilledWorkerGoWithTheOrder(t *testing.T) {
	t.Parallel()
	f := newLinkedFleet(t, "worker")
	_, worker := f.startDaemons("--ack-wait", failoverTime.String())
	f.link.SetRate(1_000_000)
	producer := f.start("producer", "bingo", "--series", "12000", "--batch", "12000")
	testutil.Eventually(t, "the upload of the PDF to be under way", func() bool { return streamInfo(t, f.js, blobStream).State.Bytes > 3_000_000 })
	worker.Kill()
	f.link.SetRate(0)
	worker.Restart()
	producer.Succeed(waitLimit)
	f.awaitNoBlobs()
}

func TestEveryRoleOutlivesAHalfOpenConnection(t *testing.T) {
	t.Parallel()
	for _, role := range []string{"collector", "worker", "producer"} {
		t.Run(role, func(t *testing.T) {
			t.Parallel()
			f := newLinkedFleet(t, role)
			_, worker := f.startDaemons()
			worker.Pause()
			follower := f.start("producer", "bingo", "--series", "100", "--order", "spring")
			testutil.Eventually(t, "a job", func() bool { return streamInfo(t, f.js, queue.JobStream).State.Msgs > 0 })
			f.link.HalfOpen()
			began := time.Now()
			worker.Resume()

			f.start("producer", "status", "--timeout", waitLimit.String()).Succeed(waitLimit)
			answered := time.Since(began)
			follower.Succeed(waitLimit)
			t.Logf("a request was answered after %.1f s, and the order was done after %.1f s", answered.Seconds(), time.Since(began).Seconds())
			if testutil.Long() && time.Since(began) > 40*time.Second {
				t.Error("that is over 40 s")
			}
			// The server still has the dead connection. An empty request is a ping, and is not repeated.
			for range 20 {
				_, err := f.js.Conn().Request("tirada.control", nil, time.Minute)
				must(t, err)
			}
		})
	}
}
