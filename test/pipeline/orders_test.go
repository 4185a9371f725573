package pipeline

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/jobs"
)

// runStandalone does what a producer does without --nats.
func runStandalone(t *testing.T, out string, workers int, sub wire.Submission) (wire.Status, error) {
	t.Helper()
	ctx := testContext(t)
	conn, stop, err := standalone.Start(ctx, standalone.Config{Kinds: raffleOnly, Store: openStore(t, out), Workers: workers})
	must(t, err)
	defer stop()
	client := producer.Producer{Conn: conn, Timeout: hangLimit}
	status, err := client.Submit(ctx, sub)
	if err != nil {
		return status, err
	}
	return client.Follow(ctx, status, func(wire.Status) {})
}

func TestANewKindNeedsOnlyItsDefinition(t *testing.T) {
	t.Parallel()
	ctx, out := testContext(t), t.TempDir()
	set := value(raffleApp.NewOptions("raffle"))(t)
	must(t, drafttest.AssignOne(set, "tickets", "25"))
	draft := value(app.NewDraft(ctx, set, app.CommonOptions{Name: new(jobs.Name("fair"))}, nil))(t)
	pipeline := value(raffleApp.Start(ctx, out, 2, hangLimit))(t)
	defer pipeline.Close()

	status := value(pipeline.Follow(ctx, value(pipeline.Place(ctx, draft))(t), func(wire.Status) {}))(t)
	want := orders.Progress{Kind: "raffle", State: orders.Complete, Done: 25, Count: 25, Unit: "tickets", Summary: "3 batches"}
	if diff := cmp.Diff(want, status.Progress); diff != "" {
		t.Errorf("status (-want +got):\n%s", diff)
	}
	must(t, auditOrders(t, openStore(t, out), "fair"))

	must(t, os.WriteFile(filepath.Join(out, "fair", "batch-000003.csv"), []byte("20,7\n"), 0o600))
	wantError(t, auditOrders(t, openStore(t, out), "fair"), "ticket 21 is repeated or out of place")
}

func TestOrdersAreExactUniqueAndRepeatableWhateverTheWorkersAndWindow(t *testing.T) {
	t.Parallel()
	for round := range 8 {
		random := engine.Seed("orders").Rand("round", round)
		flags := raffleOptions{Tickets: 1 + random.IntN(150), Batch: 3 + random.IntN(20)}
		// With twice as many numbers as tickets, most batches need topping up.
		flags.Below = 2*flags.Tickets + 20
		t.Run(fmt.Sprintf("%+v", flags), func(t *testing.T) {
			t.Parallel()
			sub, serial, parallel := order(t, "a", flags), t.TempDir(), t.TempDir()
			sub.Window = 1
			value(runStandalone(t, serial, 1, sub))(t)
			sub.Window = orders.Window(2 + random.IntN(40))
			status := value(runStandalone(t, parallel, 8, sub))(t)
			if status.Done != flags.Tickets || flags.Tickets > 30 && status.Duplicates == 0 {
				t.Errorf("got %+v, want %d tickets and some duplicates", status, flags.Tickets)
			}
			must(t, auditOrders(t, openStore(t, parallel), "a"))
			if diff := cmp.Diff(digests(t, serial+"/a"), digests(t, parallel+"/a")); diff != "" {
				t.Errorf("files (-serial +parallel):\n%s", diff)
			}
		})
	}
}

func TestAnOrderThatCannotBeFilledFailsAndSaysWhy(t *testing.T) {
	t.Parallel()
	out, sub := t.TempDir(), order(t, "a", raffleOptions{Tickets: 25, Batch: 10, Below: 24})
	for range 2 { // The second time repeats the outcome.
		const want = "batch 3 still lacks 1 tickets, and 32 top-ups in a row brought only duplicates"
		if status := value(runStandalone(t, out, 2, sub))(t); status.State != orders.Failed || !strings.Contains(status.LastError, want) {
			t.Errorf("the order ended as %+v, want it failed with %q", status, want)
		}
	}
	if _, err := os.Stat(filepath.Join(out, "a", jobs.ManifestFile)); err == nil {
		t.Error("a failed order has a manifest")
	}
}

func TestOrdersOfOneSeedShareNothingInARegistry(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	for i, name := range []jobs.Name{"a", "b", "c"} {
		// Each later order draws all that the earlier ones did before anything new.
		if status := value(runStandalone(t, out, 2, order(t, name, tickets(30), inRegistry)))(t); status.Duplicates != 30*i {
			t.Errorf("order %s dropped %d duplicates, want %d", name, status.Duplicates, 30*i)
		}
	}
	must(t, auditOrders(t, openStore(t, out), "a", "b", "c"))

	value(runStandalone(t, out, 2, order(t, "outsider", tickets(30))))(t)
	wantError(t, auditOrders(t, openStore(t, out), "a", "outsider"), "ticket 1 is repeated")
}

func TestCollectorsThatShareNoLeaseShareNoTicket(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	// Order "both" is served twice over, so each collector adopts the other's work.
	plants := []*cluster{newClusterIn(t, out, ""), newClusterIn(t, out, "")}
	names := []jobs.Name{"left", "right"}
	for i, p := range plants {
		p.startCollector()
		p.submit(order(t, names[i], tickets(400), inRegistry))
		p.submit(order(t, "both", tickets(400), inRegistry))
	}
	for _, p := range plants {
		p.startWorker()
	}
	for i, p := range plants {
		p.finish(names[i], orders.Complete)
		p.finish("both", orders.Complete)
	}
	must(t, auditOrders(t, plants[0].store, "left", "right", "both"))
}

func TestANameStandsForOneOrder(t *testing.T) {
	t.Parallel()
	p := newCluster(t)
	p.startCollector()
	p.startWorker()
	first := p.submit(order(t, "a", tickets(20), inRegistry))
	first = p.finish(first.Order, orders.Complete)

	again := order(t, "a", tickets(20), inRegistry)
	again.Order.Seed, again.SeedGiven, again.Order.Date = "a fresh one", false, again.Order.Date.AddDate(1, 0, 0)
	if diff := cmp.Diff(first, p.submit(again)); diff != "" {
		t.Errorf("the outcome was not repeated (-first +again):\n%s", diff)
	}

	otherSeed := again
	otherSeed.SeedGiven = true
	must(t, os.MkdirAll(filepath.Join(p.out, "notes", "old"), 0o700))
	must(t, os.WriteFile(filepath.Join(p.out, "notes", "old", "batch-000001.pdf"), nil, 0o600))
	must(t, os.CopyFS(filepath.Join(p.out, "copy"), os.DirFS(filepath.Join(p.out, "a"))))
	forged := order(t, "b", tickets(20))
	forged.Order.Parameters = json.RawMessage(`{"tickets":-1}`)
	for want, sub := range map[string]wire.Submission{
		"tickets 20 and not 21":         order(t, "a", tickets(21), inRegistry),
		"exists with the registry hall": order(t, "a", tickets(20)),
		"exists without poster":         order(t, "a", tickets(20), inRegistry, withPoster),
		"another seed":                  otherSeed,
		"holds files but no order.json": order(t, "notes", tickets(20)),
		"holds the order named a":       order(t, "copy", tickets(20), inRegistry),
		"has a number below 1":          forged,
	} {
		_, err := p.Submit(p.ctx, sub)
		if wantError(t, err, want); !problem.IsBadInput(err) {
			t.Errorf("%v is not marked as bad input", err)
		}
	}
}

func TestResumingMakesWhatIsMissingAndBlessesNothingChanged(t *testing.T) {
	t.Parallel()
	sub := order(t, "a", raffleOptions{Tickets: 50, Batch: 10, Below: 100}, withPoster)
	remove := func(paths ...string) func(string) error {
		return func(out string) (err error) {
			for _, path := range paths {
				if err = os.RemoveAll(filepath.Join(out, path)); err != nil {
					break
				}
			}
			return err
		}
	}
	overwrite := func(pattern, text string) func(string) error {
		return func(out string) error {
			return os.WriteFile(value(filepath.Glob(filepath.Join(out, pattern)))(t)[0], []byte(text), 0o600)
		}
	}
	for name, c := range map[string]struct {
		damage  func(out string) error
		failure string
	}{
		"some files":        {damage: remove("a/batch-000002.csv", "a/batch-000004.pdf", "a/totals.txt")},
		"all but the order": {damage: remove("_logs", "_states", "_inputs", "a/batch-000003.pdf")},
		"a changed ticket":  {overwrite("a/batch-000002.csv", "11,5\n"), "batch-000002.csv: the file differs from the batch that was admitted"},
		"a truncated PDF":   {overwrite("a/batch-000002.pdf", "%PDF-1.3\n"), "batch-000002.pdf: the PDF is truncated"},
		"a torn log entry":  {overwrite("_logs/a/*/000000002.entry", "{"), "000000002.entry: the checksum does not match"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := t.TempDir()
			value(runStandalone(t, out, 2, sub))(t)
			want := digests(t, out+"/a")
			must(t, remove("a/"+jobs.ManifestFile)(out))
			must(t, c.damage(out))

			switch status := value(runStandalone(t, out, 2, sub))(t); {
			case c.failure == "":
				if diff := cmp.Diff(want, digests(t, out+"/a")); diff != "" {
					t.Errorf("files (-before +after):\n%s", diff)
				}
			case status.State != orders.Failed || !strings.Contains(status.LastError, c.failure):
				t.Errorf("got %+v, want a failure with %q", status, c.failure)
			}
		})
	}
}

func TestAnOrderCanBorrowAFileOfAnEarlierOne(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	borrowing := func(lender jobs.Name, path string) wire.Submission {
		return order(t, "b", tickets(5), func(d *jobs.Draft) {
			d.Borrowed = map[jobs.InputName]jobs.StoredFile{"poster": {Order: lender, Path: path}}
		})
	}
	value(runStandalone(t, out, 1, order(t, "a", tickets(70))))(t)
	for want, sub := range map[string]wire.Submission{
		"there is no order z": borrowing("z", "totals.txt"),
		"has no file":         borrowing("a", "../_probe"),
		"is not a valid name": borrowing("../a", "totals.txt"),
	} {
		_, err := runStandalone(t, out, 1, sub)
		wantError(t, err, want)
	}
	value(runStandalone(t, out, 1, borrowing("a", "totals.txt")))(t)
	if pdf := value(os.ReadFile(out + "/b/batch-000001.pdf"))(t); !strings.Contains(string(pdf), "7 batches") {
		t.Errorf("the PDF %q lacks the borrowed poster", pdf)
	}
}
