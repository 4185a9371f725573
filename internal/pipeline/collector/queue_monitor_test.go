package collector

import (
	"errors"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/pipeline/queue"
)

func TestDiagnose(t *testing.T) {
	for _, c := range []struct {
		backlog  queue.Backlog
		silence  time.Duration
		embedded bool
		want     error
	}{
		{queue.Backlog{Waiting: 1}, time.Second, false, nil},
		{queue.Backlog{Waiting: 1}, 3 * time.Second, false, errNoWorkers},
		{queue.Backlog{Taken: 1}, 3 * time.Second, false, nil},
		{queue.Backlog{Taken: 1}, time.Hour, false, errNoResults},
		{queue.Backlog{Taken: 1}, time.Hour, true, nil},
	} {
		monitor := queueMonitor{embedded: c.embedded}
		if got := monitor.diagnose(c.backlog, c.silence); !errors.Is(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
