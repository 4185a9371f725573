package fleet

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func messagesTo(t *testing.T, nats *rig.NATS) int {
	page, err := rig.Fetch(nats.MonitorURL+"/varz", nil)
	must(t, err)
	var server struct {
		Messages int `json:"in_msgs"`
	}
	must(t, json.Unmarshal(page, &server))
	return server.Messages
}

func TestThousandsOfOrdersWaitCheaplyAndOneWorkerFinishesThem(t *testing.T) {
	parallelUnlessLong(t)
	orders, active, idle := testutil.Sized(120, 5000), testutil.Sized(100, 500), testutil.Sized(3*time.Second, 30*time.Second)
	nats := rig.StartNATS(t, "")
	collector := startRole(t, "collector", nats, "--out", t.TempDir(), "--active-orders", strconv.Itoa(active))
	placeBingo(t, nats, "order-", orders, "--series", "10")
	collector.await("tirada_orders_queued", orders-active)
	collector.await("tirada_jobs_waiting", active)

	began, cpu, messages := time.Now(), collector.CPU()+nats.CPU(), messagesTo(t, nats)
	time.Sleep(idle)
	seconds := time.Since(began).Seconds()
	cores, rate := (collector.CPU()+nats.CPU()-cpu).Seconds()/seconds, float64(messagesTo(t, nats)-messages)/seconds
	if jobs := collector.metric("tirada_jobs_waiting"); rate >= float64(active) || jobs != float64(active) {
		t.Errorf("%d active orders have %v jobs, and send NATS %.0f messages a second", active, jobs, rate)
	}
	t.Logf("%d orders wait on %.3f cores of the collector and NATS, %.0f messages a second and %.0f MiB",
		orders, cores, rate, collector.metric("process_resident_memory_bytes")/(1<<20))

	began = time.Now()
	worker := startRole(t, "worker", nats)
	collector.await(completeOrders, orders)
	t.Logf("one worker finishes them in %.0f s; CPU: worker %.0f s, collector %.0f s, NATS %.0f s",
		time.Since(began).Seconds(), worker.CPU().Seconds(), collector.CPU().Seconds(), nats.CPU().Seconds())
}
