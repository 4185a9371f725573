package compat

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/collector"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/pipeline/worker"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// patience only keeps a hang from stalling the suite. Nothing is timed.
const patience = 10 * time.Minute

func TestDefaultOrdersRunOnReleasedWorkers(t *testing.T) {
	t.Parallel()
	releaseDir(t) // Skip or build before any server starts.
	url, dir := rig.StartNATS(t, "").URL, t.TempDir()
	// Without --out, since help pages do not show that flag's default.
	rig.Start(t, rig.Cmd{Path: current(t, "collector"), Args: []string{"--nats", url}, Dir: dir})
	for range 2 {
		start(t, released, "worker --concurrency 1 --nats "+url)
	}
	for name, tc := range map[string]struct {
		producer version
		args     []string
	}{
		"bingo-from-released-producer": {released, []string{"bingo", "--series", "20"}},
		"bingo":                        {current, []string{"bingo", "--series", "20"}},
		"levels":                       {current, []string{"levels", "--range", "1-5"}},
		"wordsearch":                   {current, []string{"wordsearch", "examples/chess-champions.txt"}},
	} {
		t.Run(name, func(t *testing.T) {
			args := slices.Concat(tc.args, []string{"--order", name, "--nats", url, "--timeout", patience.String()})
			rig.Start(t, rig.Cmd{Path: tc.producer(t, "producer"), Args: args, Dir: rig.Root(t)}).Succeed(patience)
			for _, auditor := range []version{current, released} {
				rig.Start(t, rig.Cmd{Path: auditor(t, "puzzle"), Args: []string{"audit", filepath.Join("out", name)}, Dir: dir}).Succeed(patience)
			}
		})
	}
}

func TestNewerOrderWaitsForNewerWorker(t *testing.T) {
	t.Parallel()
	releaseDir(t) // Skip or build before any server starts.
	url, out, metrics := rig.StartNATS(t, "").URL, t.TempDir(), rig.FreeAddress(t)
	order, kind := newerBingoOrder(t)
	folder, err := store.Open(store.Config{Location: out})
	must(t, err)
	topology := queue.Topology{AckWait: 10 * time.Second, Lease: 5 * time.Second}
	startRole(t, url, collector.New(collector.Config{Kinds: []jobs.Kind{kind}, Store: folder, Topology: topology}).Run)
	oldWorker := start(t, released, "worker --nats "+url+" --listen "+metrics)

	client := producer.Producer{Conn: connect(t, url), Timeout: patience}
	accepted, err := client.Submit(t.Context(), wire.Submission{Order: order, SeedGiven: true, Window: 1})
	must(t, err)

	// The order has one job so far, and five failed deliveries of it would be the end.
	oldWorker.Await("decline the job six times", func() error { return declinedAtLeast(6, metrics) })
	reason := fmt.Sprintf("no version %d of the bingo engine", order.Engine)
	for _, v := range []version{current, released} {
		var status struct {
			State     string `json:"state"`
			Done      int    `json:"done"`
			LastError string `json:"last_error"`
		}
		printed := start(t, v, fmt.Sprintf("producer status %s --json --nats %s", order.Name, url)).Succeed(patience)
		must(t, json.Unmarshal([]byte(printed), &status))
		if status.State != "running" || status.Done != 0 || !strings.Contains(status.LastError, reason) {
			t.Fatalf("with released workers alone, want a running order that says %q; got %s", reason, printed)
		}
	}

	// The released worker stays, as in a rolling upgrade.
	startRole(t, url, func(ctx context.Context, conn *queue.Conn) {
		worker.Run(ctx, conn, worker.Config{Kinds: []jobs.Kind{kind}, Concurrency: 1})
	})
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	ended, err := client.Follow(ctx, accepted, func(wire.Status) {})
	if must(t, err); ended.State != "complete" {
		t.Fatalf("with a newer worker the order ended as %+v", ended)
	}
	cards := filepath.Join(string(order.Name), jobs.BatchFile(1, "csv"))
	if readFile(t, filepath.Join(out, cards)) != readFile(t, filepath.Join(stored, cards)) {
		t.Error("the order that waited has other cards than the stored one")
	}
}

// newerBingoOrder returns a stored order with one more parameter, and a kind
// that can carry it out.
func newerBingoOrder(t *testing.T) (jobs.Order, jobs.Kind) {
	var order jobs.Order
	text := readFile(t, filepath.Join(stored, "strip", jobs.OrderFile))
	must(t, json.Unmarshal([]byte(replaceOnce(t, text, `"parameters": {`, `"parameters": {"`+newParameter+`": true,`)), &order))
	bingo, err := kinds.Catalogue().Find(order)
	must(t, err)
	kind := newerKind{bingo}
	order.Engine = kind.Engine()
	return order, kind
}

const newParameter = "from_a_later_release"

// A newerKind is a real kind as a later release might have it: with one more
// engine version, which accepts newParameter.
type newerKind struct{ jobs.Kind }

func (k newerKind) Engine() int { return k.Kind.Engine() + 1 }

func (k newerKind) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	parameters, err := jobs.Parameters[map[string]json.RawMessage](order)
	if err != nil {
		return nil, err
	}
	delete(parameters, newParameter)
	if order.Parameters, err = json.Marshal(parameters); err != nil {
		return nil, err
	}
	order.Engine = 1
	return k.Kind.Plan(order, inputs)
}

var declinedMetric = regexp.MustCompile(`(?m)^tirada_\w+\{outcome="declined"\} (\d+)$`)

// declinedAtLeast reads the metrics of the worker that listens on address.
func declinedAtLeast(want int, address string) error {
	metrics, err := rig.Fetch("http://"+address+"/metrics", nil)
	if err != nil {
		return err
	}
	declined := 0
	if match := declinedMetric.FindSubmatch(metrics); match != nil {
		declined, _ = strconv.Atoi(string(match[1])) // The pattern admits only digits.
	}
	if declined < want {
		return fmt.Errorf("it has declined %d deliveries", declined)
	}
	return nil
}

// startRole runs a collector or a worker in this process, until the test ends.
func startRole(t *testing.T, url string, role func(context.Context, *queue.Conn)) {
	conn := connect(t, url)
	var running sync.WaitGroup
	running.Go(func() { role(t.Context(), conn) })
	t.Cleanup(running.Wait)
}

func connect(t *testing.T, url string) *queue.Conn {
	conn, err := queue.Connect(t.Context(), queue.Config{URL: url, Client: "test"})
	must(t, err)
	t.Cleanup(conn.Close)
	return conn
}
