package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/rs/zerolog"
	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestMain(m *testing.M) {
	if url := os.Getenv(doomedWorkerVariable); url != "" {
		runDoomedWorker(url)
	}
	testutil.WaitInParallel()
	goleak.VerifyTestMain(m)
}

// hangLimit only keeps a hang from stalling the suite. Nothing is timed.
const hangLimit = 2 * time.Minute

// quick makes faults show as soon as the flags allow.
var quick = queue.Topology{AckWait: time.Second, Lease: 2 * time.Second}

// A cluster is a NATS server and a folder, with whichever roles a test starts.
type cluster struct {
	producer.Producer
	t     *testing.T
	ctx   context.Context
	nats  *rig.NATS
	out   string
	store store.Store
}

func newCluster(t *testing.T) *cluster { return newClusterIn(t, t.TempDir(), "") }

func newClusterIn(t *testing.T, out, natsConfig string) *cluster {
	p := &cluster{t: t, nats: rig.StartNATS(t, natsConfig), out: out, store: openStore(t, out)}
	p.ctx = testContext(t)
	p.Producer = producer.Producer{Conn: p.connect(), Timeout: hangLimit}
	return p
}

func testContext(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(zerolog.New(t.Output()).Level(zerolog.WarnLevel).WithContext(t.Context()), hangLimit)
	t.Cleanup(cancel)
	return ctx
}

func openStore(t *testing.T, dir string) store.Store {
	return value(store.Open(store.Config{Location: dir}))(t)
}

func (p *cluster) connect() *queue.Conn {
	// The client may log after the test has ended, which is not allowed.
	conn := value(queue.Connect(p.t.Context(), queue.Config{URL: p.nats.URL, Client: "test"}))(p.t)
	p.t.Cleanup(conn.Close)
	return conn
}

// start runs a role until the test ends or stop is called, which waits for it.
func (p *cluster) start(role func(context.Context, *queue.Conn)) (stop func()) {
	conn := p.connect()
	ctx, cancel := context.WithCancel(p.ctx)
	var running sync.WaitGroup
	running.Go(func() { role(ctx, conn) })
	stop = func() {
		cancel()
		running.Wait()
	}
	p.t.Cleanup(stop)
	return stop
}

func (p *cluster) startCollector(kinds ...jobs.Kind) (stop func()) {
	collector := collector.New(collector.Config{Kinds: append(kinds, raffle{}), Store: p.store, Topology: quick})
	return p.start(collector.Run)
}

func (p *cluster) startWorker(kinds ...jobs.Kind) (stop func()) {
	return p.startWorkerWith(worker.Config{Kinds: append(kinds, raffle{}), Concurrency: 2})
}

func (p *cluster) startWorkerWith(cfg worker.Config) (stop func()) {
	return p.start(func(ctx context.Context, conn *queue.Conn) { worker.Run(ctx, conn, cfg) })
}

// order returns a submission with a fixed seed and date.
func order(t *testing.T, name jobs.Name, flags raffleOptions, changes ...func(*jobs.Draft)) wire.Submission {
	t.Helper()
	draft := value(options.NewDraft(flags))(t)
	for _, change := range changes {
		change(&draft)
	}
	sub := value(producer.Compose(raffle{}, draft, producer.Choices{Name: name, Seed: "seed", Window: 8}))(t)
	sub.Order.Date = time.Unix(0, 0).UTC()
	return sub
}

func tickets(count int) raffleOptions { return raffleOptions{Tickets: count, Batch: 10, Below: 1e9} }

func inRegistry(d *jobs.Draft) { d.Registry = "hall" }

// withPoster adds an input that fits in no NATS message, and makes the PDFs as large.
func withPoster(d *jobs.Draft) {
	d.Inputs = jobs.Inputs{"poster": []byte(strings.Repeat("poster ", 200_000))}
}

func (p *cluster) submit(sub wire.Submission) wire.Status {
	p.t.Helper()
	return value(p.Submit(p.ctx, sub))(p.t)
}

// finish waits for an order to end in a state.
func (p *cluster) finish(name jobs.Name, want orders.State) wire.Status {
	p.t.Helper()
	status := wire.Status{Order: name, Progress: orders.Progress{State: orders.Running}}
	if status = value(p.Follow(p.ctx, status, func(wire.Status) {}))(p.t); status.State != want {
		p.t.Fatalf("order %s ended as %+v, want it %s", name, status, want)
	}
	return status
}

// awaitBlocker waits until a running order's status shows a text.
func (p *cluster) awaitBlocker(name jobs.Name, text string) {
	p.t.Helper()
	p.eventually("the status to say "+text, func() bool {
		status := value(p.Show(p.ctx, name))(p.t)
		if status.State != orders.Running {
			p.t.Fatalf("order %s ended as %+v", name, status)
		}
		return strings.Contains(status.LastError, text)
	})
}

func (p *cluster) eventually(what string, holds func() bool) {
	p.t.Helper()
	for !holds() {
		select {
		case <-p.ctx.Done():
			p.t.Fatalf("gave up waiting for %s", what)
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// jetStream reaches past the queue package, as an operator or a stray client would.
func (p *cluster) jetStream() jetstream.JetStream {
	conn := value(nats.Connect(p.nats.URL))(p.t)
	p.t.Cleanup(conn.Close)
	return value(jetstream.New(conn))(p.t)
}

func (p *cluster) messagesIn(js jetstream.JetStream, stream string) uint64 {
	return value(js.Stream(p.ctx, stream))(p.t).CachedInfo().State.Msgs
}

func auditOrders(t *testing.T, s store.Store, names ...jobs.Name) error {
	var audited []app.Order
	for _, name := range names {
		audited = append(audited, value(raffleApp.OpenOrder(t.Context(), s.Locate(store.Key(name))))(t))
	}
	audit, err := raffleApp.Audit(t.Context(), orders.AllPages, audited...)
	return errors.Join(append(audit.Faults, err)...)
}

// checkUndisturbed compares a complete order with the same one made in peace.
func (p *cluster) checkUndisturbed(sub wire.Submission) {
	p.t.Helper()
	name, peace := string(sub.Order.Name), p.t.TempDir()
	value(runStandalone(p.t, peace, 2, sub))(p.t)
	if diff := cmp.Diff(digests(p.t, filepath.Join(peace, name)), digests(p.t, filepath.Join(p.out, name))); diff != "" {
		p.t.Errorf("order %s differs from an undisturbed one (-want +got):\n%s", name, diff)
	}
}

func digests(t *testing.T, dir string) map[string]jobs.Digest {
	found := map[string]jobs.Digest{}
	for _, entry := range value(os.ReadDir(dir))(t) {
		found[entry.Name()] = jobs.DigestOf(value(fs.ReadFile(os.DirFS(dir), entry.Name()))(t))
	}
	return found
}

var raffleOnly = catalogue.Catalogue{raffle{}}

// value fails the test on an error, as in value(os.ReadDir(dir))(t).
func value[T any](v T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		must(t, err)
		return v
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}
