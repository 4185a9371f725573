package compat

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil/pdftest"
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
		"wordsearch":                   {current, []string{"wordsearch", "examples/chess-champions.txt", "--classic-look"}},
	} {
		t.Run(name, func(t *testing.T) {
			args := slices.Concat(tc.args, []string{"--order", name, "--nats", url, "--timeout", patience.String()})
			rig.Start(t, rig.Cmd{Path: tc.producer(t, "producer"), Args: args, Dir: rig.Root(t)}).Succeed(patience)
			if _, err := os.Stat(filepath.Join(dir, "out", name, addedFile)); name == "levels" && err != nil {
				t.Error(err)
			}
			for _, auditor := range []version{current, released} {
				rig.Start(t, rig.Cmd{Path: auditor(t, "puzzle"), Args: []string{"audit", filepath.Join("out", name)}, Dir: dir}).Succeed(patience)
			}
		})
	}
}

// A released worker has no font with the rupee sign.
func TestNewerOrderWaitsForNewerWorker(t *testing.T) {
	t.Parallel()
	releaseDir(t) // Skip or build before any server starts.
	url, dir, metrics := rig.StartNATS(t, "").URL, t.TempDir(), rig.FreeAddress(t)
	rig.Start(t, rig.Cmd{Path: current(t, "collector"), Args: []string{"--nats", url}, Dir: dir})
	oldWorker := start(t, released, "worker --nats "+url+" --listen "+metrics)
	producer := start(t, current, fmt.Sprintf("producer bingo --series 1 --price ₹50 --order rupees --nats %s --timeout %v", url, patience))

	// The order has one job so far, and five failed deliveries of it would be the end.
	oldWorker.Await("decline the job six times", func() error { return declinedAtLeast(6, metrics) })
	const reason = "no version 2 of the bingo engine"
	for _, v := range []version{current, released} {
		var status struct {
			State     string `json:"state"`
			Done      int    `json:"done"`
			LastError string `json:"last_error"`
		}
		printed := start(t, v, "producer status rupees --json --nats "+url).Succeed(patience)
		must(t, json.Unmarshal([]byte(printed), &status))
		if status.State != "running" || status.Done != 0 || !strings.Contains(status.LastError, reason) {
			t.Fatalf("with released workers alone, want a running order that says %q; got %s", reason, printed)
		}
	}

	// The released worker stays, as in a rolling upgrade.
	start(t, current, "worker --nats "+url)
	producer.Succeed(patience)
	order := filepath.Join(dir, "out", "rupees")
	rig.Start(t, rig.Cmd{Path: current(t, "puzzle"), Args: []string{"audit", order}}).Succeed(patience)
	if text := pdftest.OpenFile(t, filepath.Join(order, jobs.BatchFile(1, "pdf"))).Text(1); !strings.Contains(text, "₹") {
		t.Errorf("the sheet reads %q", text)
	}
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
