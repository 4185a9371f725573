package collector

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/tirada/tirada/internal/storage/orders"
)

// metrics have no label for the order, whose values would grow without end.
type metrics struct {
	active, jobsWaiting                                     prometheus.Gauge
	ordersRunning, ordersQueued, ordersHeldUp, longestStall prometheus.Gauge
	memory                                                  *prometheus.GaugeVec
	ordersEnded, itemsStored, duplicates                    *prometheus.CounterVec
	jobsLost, leasesLost, resultsRejected, storageFaults    prometheus.Counter
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	gauge := func(name, help string) prometheus.Gauge {
		return factory.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	counterBy := func(label, name, help string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, []string{label})
	}
	m := &metrics{
		active:          gauge("tirada_collector_active", "1 while this collector holds the lease."),
		ordersRunning:   gauge("tirada_orders_running", "Orders that this collector is serving."),
		ordersQueued:    gauge("tirada_orders_queued", "Running orders that wait for a place among the active ones."),
		ordersHeldUp:    gauge("tirada_orders_held_up", "Running orders whose status shows an error, but for queued ones."),
		longestStall:    gauge("tirada_orders_longest_stall_seconds", "The longest that an order which is not queued has gone without storing a batch."),
		memory:          factory.NewGaugeVec(prometheus.GaugeOpts{Name: "tirada_collector_memory_bytes", Help: "What the collector holds for its orders."}, []string{"use"}),
		leasesLost:      counter("tirada_leases_lost_total", "Times that this collector lost the lease while it ran."),
		jobsWaiting:     gauge("tirada_jobs_waiting", "Jobs that no worker has taken yet."),
		ordersEnded:     counterBy("state", "tirada_orders_ended_total", "Orders that became complete, failed or cancelled."),
		itemsStored:     counterBy("kind", "tirada_items_stored_total", "Series, levels and puzzles stored."),
		duplicates:      counterBy("kind", "tirada_duplicates_total", "Candidates dropped as duplicates."),
		jobsLost:        counter("tirada_jobs_lost_total", "Jobs that went missing and were enqueued again."),
		resultsRejected: counter("tirada_results_rejected_total", "Results from workers that failed the collector's checks."),
		storageFaults:   counter("tirada_storage_faults_total", "Calls to storage that failed and were repeated."),
	}
	// An alert on an increase misses the first one unless the series starts at 0.
	for _, state := range []orders.State{orders.Complete, orders.Failed, orders.Cancelled} {
		m.ordersEnded.WithLabelValues(string(state))
	}
	return m
}

// standBy zeroes the gauges that only an active collector keeps current.
func (m *metrics) standBy() {
	for _, gauge := range []prometheus.Gauge{m.active, m.jobsWaiting, m.ordersRunning, m.ordersQueued, m.ordersHeldUp, m.longestStall} {
		gauge.Set(0)
	}
}
