package worker

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

type metrics struct {
	running prometheus.Gauge
	jobs    *prometheus.CounterVec
	seconds *prometheus.HistogramVec
}

func newMetrics(registerer prometheus.Registerer) *metrics {
	factory := promauto.With(registerer)
	m := &metrics{
		running: factory.NewGauge(prometheus.GaugeOpts{Name: "tirada_worker_jobs_running", Help: "Jobs in this worker's hands."}),
		jobs: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "tirada_worker_jobs_total", Help: "Deliveries of jobs, by how they ended.",
		}, []string{"outcome"}),
		seconds: factory.NewHistogramVec(prometheus.HistogramOpts{
			Name: "tirada_worker_job_seconds", Help: "Time that jobs took to succeed.",
			Buckets: prometheus.ExponentialBuckets(0.005, 3, 10),
		}, []string{"kind", "step"}),
	}
	// An alert on an increase misses the first one unless the series starts at 0.
	for _, ending := range []outcome{done, retried, failed, declined, dropped} {
		m.jobs.WithLabelValues(string(ending))
	}
	return m
}

func (m *metrics) count(ending outcome) { m.jobs.WithLabelValues(string(ending)).Inc() }
