package collector

import (
	"testing"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

func TestResultsReachOnlyTheirOwnInboxAndNeverBlock(t *testing.T) {
	var router resultRouter
	a, b := wire.JobID{Order: "a"}, wire.JobID{Order: "b"}
	if router.offer(queue.IncomingResult{ID: a}) {
		t.Error("a result that nobody waits for was kept")
	}
	inboxA, inboxB := router.open(a), router.open(b)
	for range cap(inboxA.results) + 1 {
		router.deliver(t.Context(), queue.IncomingResult{ID: a})
	}
	if len(inboxA.results) != cap(inboxA.results) || len(inboxB.results) != 0 {
		t.Errorf("the inboxes hold %d and %d results", len(inboxA.results), len(inboxB.results))
	}
	if awaited := router.awaited("a"); len(awaited) != 1 || awaited[a] != inboxA {
		t.Errorf("order a waits for %v", awaited)
	}
	router.close(t.Context(), a)
	if router.offer(queue.IncomingResult{ID: a}) || len(router.awaited("a")) > 0 || !router.offer(queue.IncomingResult{ID: b}) {
		t.Error("closing an inbox did not close it alone")
	}
}
