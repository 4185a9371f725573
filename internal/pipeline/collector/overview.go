package collector

import (
	"cmp"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// overview asks neither storage nor NATS, so it is cheap and works through an outage.
func (l *leader) overview() *wire.Overview {
	overview := &wire.Overview{Running: []wire.Status{}, Workers: l.workers.all()}
	for _, r := range l.runners.all() {
		overview.Running = append(overview.Running, r.status())
	}
	_, overview.Queued = l.runners.allStarted()
	if backlog := l.monitor.backlog.Load(); backlog != nil {
		overview.JobsWaiting, overview.JobsTaken = backlog.Waiting, backlog.Taken
	}
	if err := cmp.Or(l.storageFault(), l.monitor.blocker.get()); err != nil {
		overview.Blocker = l.cfg.Notation.Describe(err)
	}
	return overview
}
