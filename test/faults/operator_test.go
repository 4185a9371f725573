package faults

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func awaitPage(t *testing.T, url string, status int, text string) {
	t.Helper()
	testutil.Eventually(t, fmt.Sprintf("%s to answer %d %q", url, status, text), func() bool {
		got, page := get(t, url)
		return got == status && strings.Contains(page, text)
	})
}

func TestRolesStartBeforeTheirServersAndSayWhatTheyWaitFor(t *testing.T) {
	t.Parallel()
	nats := rig.StartNATS(t, "")
	s, workerProbe := newInstallation(t, nats.URL), rig.FreeAddress(t)
	nats.Kill()
	s.s3.Kill()
	s.addCollector(1)
	worker := s.start("worker", "--nats", nats.URL, "--listen", workerProbe)
	collectorURL, workerURL := "http://"+s.probes[0], "http://"+workerProbe
	for _, url := range []string{collectorURL, workerURL} {
		awaitPage(t, url+"/healthz", http.StatusOK, "ok")
		awaitPage(t, url+"/readyz", http.StatusServiceUnavailable, "NATS")
	}
	nats.Restart()
	awaitPage(t, workerURL+"/readyz", http.StatusOK, "ok")
	awaitPage(t, collectorURL+"/readyz", http.StatusServiceUnavailable, s.s3Proxy.Address)
	s.s3.Restart()
	awaitPage(t, collectorURL+"/readyz", http.StatusOK, "ok")

	s.start("producer", "bingo", "--series", "7", "--nats", nats.URL).Succeed(waitLimit)
	awaitPage(t, collectorURL+"/metrics", http.StatusOK, "\ntirada_items_stored_total{kind=\"bingo\"} 7\n")
	awaitPage(t, workerURL+"/metrics", http.StatusOK, `tirada_worker_job_seconds_count{kind="bingo",step="render"}`)
	for _, role := range []*rig.Process{worker, s.collectors[0]} {
		role.Terminate()
		role.Succeed(waitLimit)
		for line := range strings.Lines(role.Stderr()) {
			if !json.Valid([]byte(line)) {
				t.Errorf("the log line %q is not JSON", line)
			}
		}
	}
	for _, field := range []string{`"order":"bingo-`, `"batch":1`, `"job":"bingo-`} {
		if !strings.Contains(worker.Stderr(), field) {
			t.Errorf("the worker's log has no %s", field)
		}
	}
}

func TestDetachStatusCancelAndRetry(t *testing.T) {
	t.Parallel()
	s := newInstallation(t, rig.StartNATS(t, "").URL)
	run := func(status int, says string, args ...string) string {
		t.Helper()
		producer := s.start("producer", append(args, "--nats", s.natsURL)...)
		if got, all := producer.Wait(waitLimit), producer.Stdout()+producer.Stderr(); got != status || !strings.Contains(all, says) {
			t.Fatalf("%q: exit status %d, want %d and %q:\n%s", args, got, status, says, all)
		}
		return producer.Stdout()
	}
	order := []string{"bingo", "--series", "2500", "--order", "spring"}
	run(1, "no collector answers", append(order, "--detach", "--timeout", "1s")...)

	s.addCollector(1)
	run(0, "[]\n", "status", "--json")
	run(0, "Order spring is accepted", append(order, "--detach")...)
	testutil.Eventually(t, "the status to ask for a worker", func() bool {
		return strings.Contains(run(0, "0 of 2,500 series", "status"), "start a worker")
	})
	run(0, "Order spring is cancelled", "cancel", "spring")
	run(1, "retry spring --nats", order...)
	run(2, "there is no order autumn", "status", "autumn")
	run(2, "not a valid name", "cancel", "../spring")
	run(2, "series 2500 and not 2600", append(order, "--series", "2600")...)
	run(2, "--out has no effect with --nats", append(order, "--out", "here")...)
	run(0, "Order spring is running", "retry", "spring")

	s.addWorkers(1)
	run(0, "2,500 series", "retry", "spring", "--wait")
	var status wire.Status
	must(t, json.Unmarshal([]byte(run(0, `"last_error":""`, "status", "spring", "--json")), &status))
	if status.State != "complete" || status.Done != 2500 || status.Location != s.s3.Location()+"/orders/spring" {
		t.Errorf("got %+v", status)
	}
}

func TestUnusableStorageIsRefusedInOneLine(t *testing.T) {
	t.Parallel()
	s := newInstallation(t, rig.StartNATS(t, "").URL)
	for says, c := range map[string]struct{ env, bucket string }{
		"AWS_SECRET_ACCESS_KEY": {"AWS_SECRET_ACCESS_KEY=wrong", s.s3.Location()},
		"no-such-bucket":        {"UNUSED=", "s3://no-such-bucket"},
	} {
		for program, args := range map[string][]string{"producer": {"bingo", "--series", "1"}, "collector": {"--nats", s.natsURL}} {
			process := rig.Start(t, rig.Cmd{
				Path: rig.Command(t, program), Args: append(args, "--out", c.bucket),
				Env: append(s.s3.Env(), c.env, "TIRADA_S3_ENDPOINT="+s.s3.Endpoint),
			})
			if status := process.Wait(waitLimit); status != 2 || strings.Count(process.Stderr(), "\n") != 1 || !strings.Contains(process.Stderr(), says) {
				t.Errorf("%s: exit status %d, want 2 and one line with %q:\n%s", program, status, says, process.Stderr())
			}
		}
	}
}
