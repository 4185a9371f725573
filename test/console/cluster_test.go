package console

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil/browser"
	"github.com/tirada/tirada/internal/testutil/consoletest"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// A cluster is NATS and S3, for roles that run as separate processes.
type cluster struct {
	t    testing.TB
	nats *rig.NATS
	s3   *rig.S3
}

func newCluster(t testing.TB) cluster {
	return cluster{t, rig.StartNATS(t, ""), rig.StartS3(t, rig.S3Options{})}
}

func (c cluster) start(program string, args ...string) *rig.Process {
	return rig.Start(c.t, rig.Cmd{Path: rig.Command(c.t, program), Args: slices.Concat(args, []string{"--nats", c.nats.URL}), Env: c.s3.Env()})
}

func (c cluster) startCollector() *rig.Process {
	collector := c.start("collector", "--out", c.s3.Location(), "--s3-endpoint", c.s3.Endpoint)
	collector.WaitForOutput("collecting")
	return collector
}

func (c cluster) startConsole(password string) *consoletest.Console {
	return consoletest.Start(c.t, consoletest.Options{
		Out: c.s3.Location(), Password: password, Env: c.s3.Env(), Args: []string{"--nats", c.nats.URL, "--s3-endpoint", c.s3.Endpoint, "--timeout", "3s"},
	})
}

func TestAnOrderOnSeparateProcessesInABrowser(t *testing.T) {
	t.Parallel()
	cluster, tab := newCluster(t), browser.Start(t)
	first, second := cluster.startConsole(password), cluster.startConsole(password)

	tab.Open(first.URL + "/operations")
	tab.Type("#password", "wrong\n")
	tab.AwaitText("#refusal", "not the password")
	tab.Inspect("login")
	tab.Type("#password", password+"\n")
	tab.AwaitText("#operations", "No collector answers")
	tab.Inspect("operations-failed")
	if answer := first.Call("POST /orders", `{"kind":"bingo","options":{"series":1}}`); answer.Status != http.StatusServiceUnavailable {
		t.Errorf("with no collector an order gets %d: %s", answer.Status, answer.Body)
	}

	cluster.startCollector()
	tab.Open(first.URL + "/new/bingo")
	tab.Upload("#option-logo", example(t, "logo.png"))
	tab.Click("details:has(#option-registry) summary")
	tab.Type("#option-registry", "north")
	tab.Type("#option-order", "spring")
	tab.Click("#place")
	// A new registry may be a mistyped old one, which only the collector can know.
	tab.AwaitText("#ordering", "is placed, with warnings")
	tab.Inspect("order-placed")
	tab.Click("#ordering a")
	tab.AwaitText("#order", "start a worker")
	tab.Inspect("order-held-up")

	// The other replica takes the same session, and knows the same.
	tab.Open(second.URL + "/operations")
	tab.AwaitText("#operations", "spring")
	tab.Inspect("operations-held-up")
	tab.Click("#held-spring")
	tab.Click("#cancel")
	tab.AwaitText("h1", "Cancelled")
	tab.Inspect("order-cancelled")
	tab.Click("#retry")
	tab.Await(`document.querySelector("#cancel")`)
	cluster.start("worker")
	tab.AwaitText("h1", "Complete")
	if names := namesInZip(t, tab.Download("#export-hall")); !strings.Contains(names, "batch-000001.csv") {
		t.Errorf("the hall gets %s", names)
	}

	tab.Open(second.URL + "/operations")
	tab.AwaitText("#operations", "1 worker")
	tab.Click("#check-north")
	tab.AwaitText("#registry-check", "Registry north is sound")
	tab.Inspect("operations")

	// A session that ends takes no form with it.
	tab.Open(first.URL + "/new/bingo")
	other := tab.NewTab()
	other.Open(first.URL + "/orders")
	other.Click(`form[action="/logout"] button`)
	other.Await(`document.querySelector("#password")`)
	tab.Type("#option-title", "Kept")
	tab.AwaitText("#trouble", "Log in again")
	if got := tab.Value("#option-title"); got != "Kept" {
		t.Errorf("the title is now %q", got)
	}
}

func TestAKilledConsoleResumesItsOrdersAndShowsOneThatFails(t *testing.T) {
	t.Parallel()
	c, tab := consoletest.Start(t, consoletest.Options{Args: []string{"--workers", "1"}}), browser.Start(t)
	c.Complete(`{"kind":"levels","order":"nightly","options":{"range":"1-2"}}`)
	for _, name := range []string{"resumed", "damaged"} {
		c.Call("POST /orders", `{"kind":"bingo","order":"`+name+`","options":{"series":3000,"batch":50}}`)
	}
	c.Kill()
	if _, err := os.Stat(filepath.Join(c.Out, "damaged", "manifest.json")); err == nil {
		t.Fatal("the order ended before the console did")
	}
	must(t, os.WriteFile(filepath.Join(c.Out, "damaged", "batch-000060.csv"), []byte("not ours"), 0o666))
	c.Restart()
	c.AwaitState("resumed", orders.Complete)
	c.AwaitState("damaged", orders.Failed)

	c.Call("POST /orders", `{"kind":"bingo","order":"christmas","options":{"series":3000000,"method":"pool","data-only":true}}`)
	tab.Open(c.URL + "/orders/christmas")
	tab.AwaitText(".figures", "Time left")
	tab.Inspect("order-running")
	tab.Open(c.URL + "/orders")
	tab.Inspect("orders-busy")
	c.Call("POST /orders/christmas/cancel", "")

	tab.Click("#order-damaged")
	tab.AwaitText("#order", "batch-000060.csv")
	tab.Inspect("order-failed")
	must(t, os.Remove(filepath.Join(c.Out, "damaged", "batch-000060.csv")))
	tab.Click("#retry")
	tab.AwaitText("h1", "Complete")
}
