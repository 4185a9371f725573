package collector

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

const (
	// workerSilence is how long a worker stays listed after its last report.
	workerSilence    = 3 * wire.ReportPeriod
	maxListedWorkers = 2000
)

// A workerList holds the workers that have reported lately. The zero value is empty.
type workerList struct {
	mu   sync.Mutex
	byID map[string]heardReport
}

type heardReport struct {
	wire.WorkerReport
	at time.Time
}

func (l *workerList) add(report wire.WorkerReport) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byID == nil {
		l.byID = map[string]heardReport{}
	}
	if _, known := l.byID[report.ID]; !known {
		if l.dropSilent(); len(l.byID) >= maxListedWorkers {
			return
		}
	}
	l.byID[report.ID] = heardReport{report, time.Now()}
}

func (l *workerList) dropSilent() {
	maps.DeleteFunc(l.byID, func(_ string, heard heardReport) bool { return time.Since(heard.at) > workerSilence })
}

// all returns the workers by host.
func (l *workerList) all() []wire.WorkerReport {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dropSilent()
	reports := make([]wire.WorkerReport, 0, len(l.byID))
	for _, heard := range l.byID {
		reports = append(reports, heard.WorkerReport)
	}
	slices.SortFunc(reports, func(a, b wire.WorkerReport) int { return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.ID, b.ID)) })
	return reports
}
