package faults

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

var allStreams = []string{queue.JobStream, "TIRADA_RESULTS", blobStream, "KV_TIRADA_ATTEMPTS", "KV_TIRADA_LEASE"}

// completeAnOrder runs one whose PDF travels as a blob.
func completeAnOrder(t *testing.T, url string, args ...string) {
	t.Helper()
	startRole(t, url, "worker", args...)
	startRole(t, url, "producer", slices.Concat([]string{"bingo", "--series", "2000", "--batch", "2000"}, args)...).Succeed(waitLimit)
}

func TestAStandbyKeepsTheCopiesUnlessItIsToldANumber(t *testing.T) {
	t.Parallel()
	cluster := rig.StartNATSCluster(t, "")
	js := jetStreamAt(t, cluster.URL)
	wantCopies := func(want int) {
		t.Helper()
		for _, name := range allStreams {
			if got := streamInfo(t, js, name).Config.Replicas; got != want {
				t.Errorf("%s has %d copies, want %d", name, got, want)
			}
		}
	}
	startRole(t, cluster.URL, "collector", "--replicas", "3", "--lease", "1m").WaitForOutput(`"collecting"`)
	standby := startRole(t, cluster.URL, "collector", "--lease", "1m")
	standby.WaitForOutput("standing by")
	wantCopies(3)
	standby.Kill()

	startRole(t, cluster.URL, "collector", "--replicas", "1", "--lease", "1m").WaitForOutput("standing by")
	wantCopies(1)
}

func TestOrdersRunUnderALimitOnRequests(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, "jetstream { limits { max_request_batch: 25 } }")
	collector := startRole(t, server.URL, "collector")
	completeAnOrder(t, server.URL)
	wantSilenceAbout(t, collector, "refuses")
}

func TestARefusalToDeliverReachesTheLogAndReadiness(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, "")
	js := jetStreamAt(t, server.URL)
	for _, c := range []struct{ role, stream, consumer string }{{"collector", "TIRADA_RESULTS", "collector"}, {"worker", queue.JobStream, "bulk"}} {
		probe := rig.FreeAddress(t)
		role := startRole(t, server.URL, c.role, "--listen", probe)
		awaitPage(t, "http://"+probe+"/readyz", http.StatusOK, "ok")
		limitWait := func(most time.Duration) {
			consumer, err := js.Consumer(t.Context(), c.stream, c.consumer)
			must(t, err)
			config := consumer.CachedInfo().Config
			config.MaxRequestExpires = most
			_, err = js.UpdateConsumer(t.Context(), c.stream, config)
			must(t, err)
		}
		limitWait(time.Second)
		awaitPage(t, "http://"+probe+"/readyz", http.StatusServiceUnavailable, "MaxRequestExpires")
		role.WaitForOutput("MaxRequestExpires")
		limitWait(0)
		awaitPage(t, "http://"+probe+"/readyz", http.StatusOK, "ok")
	}
}

func TestAnAccountThatRequiresSizes(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, `
		accounts { A { jetstream { max_file: 200MB, max_mem: 1MB, max_bytes_required: true }, users: [{user: a, password: a}] } }
		no_auth_user: a`)
	js := jetStreamAt(t, server.URL)
	run := func(says string, args ...string) {
		t.Helper()
		collector := startRole(t, server.URL, "collector", args...)
		collector.WaitForOutput(says)
		collector.Terminate()
		collector.Succeed(waitLimit)
	}
	limits := func() (sizes []int64) {
		for _, name := range allStreams {
			sizes = append(sizes, streamInfo(t, js, name).Config.MaxBytes)
		}
		return sizes
	}
	run("a size with --nats-max-bytes")
	run("lower --nats-max-bytes", "--nats-max-bytes", "1GB")
	run(`"collecting"`, "--nats-max-bytes", "50MB")

	operators := streamInfo(t, js, blobStream).Config
	operators.MaxBytes = 90_000_000
	_, err := js.UpdateStream(t.Context(), operators)
	must(t, err)
	run(`"collecting"`, "--nats-max-bytes", "100MB")
	startRole(t, server.URL, "collector")
	completeAnOrder(t, server.URL)
	if got, want := limits(), []int64{15e6, 15e6, 90e6, 1e6, 1e6}; !slices.Equal(got, want) {
		t.Errorf("the streams %q have the limits %d, want %d", allStreams, got, want)
	}
}

// The candidates of one window are more than either the collector or NATS has room for.
func TestAFullBudgetAndAFullNATSDoNotWaitForEachOther(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, "")
	collector := startRole(t, server.URL, "collector", "--memory", "16MiB", "--nats-max-bytes", "16MiB")
	startRole(t, server.URL, "worker")
	rig.Start(t, rig.Cmd{Path: rig.Command(t, "producer"), Args: []string{"bingo", "--series", "256000", "--detach", "--nats", server.URL}}).Succeed(waitLimit)
	// The budget holds about 22 batches, so these need memory that others have given back.
	testutil.Eventually(t, "50 batches to be stored", func() bool { return strings.Count(collector.Stderr(), "batch stored") >= 50 })
}

func TestRolesOnALeafNodeUseTheHubsDomain(t *testing.T) {
	t.Parallel()
	leafPort := rig.FreeAddress(t)
	hub := rig.StartNATS(t, fmt.Sprintf("jetstream { domain: hub }\nleafnodes { listen: %q }", leafPort))
	leaf := rig.StartNATSLeaf(t, leafPort)

	lost := startRole(t, leaf.URL, "collector")
	lost.WaitForOutput("--nats-domain")
	lost.Kill()

	startRole(t, leaf.URL, "collector", "--nats-domain", "hub")
	completeAnOrder(t, leaf.URL, "--nats-domain", "hub")
	if state := streamInfo(t, jetStreamAt(t, hub.URL), blobStream).State; state.LastSeq == 0 {
		t.Error("no blob went through the hub")
	}
}

func TestBadNATSSettingsAreRefusedAtTheStart(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, "")
	for says, args := range map[string][]string{
		"is not a domain": {"--nats-domain", "a.b"},
		"is not a size":   {"--nats-max-bytes", "plenty"},
		"at least 16MiB":  {"--nats-max-bytes", "1MB"},
	} {
		collector := startRole(t, server.URL, "collector", args...)
		if status := collector.Wait(waitLimit); status != 2 || !strings.Contains(collector.Stderr(), says) {
			t.Errorf("%q: exit status %d, want 2 and %q:\n%s", args, status, says, collector.Stderr())
		}
	}
}
