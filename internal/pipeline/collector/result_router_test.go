package collector

import (
	"testing"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

func TestResultsReachOnlyTheirOwnInboxAndNeverBlock(t *testing.T) {
	var router resultRouter
	a, b := wire.JobID{Order: "a"}, wire.JobID{Order: "b"}
	offer := func(id wire.JobID) bool {
		return router.offer(router.find(id), delivery{IncomingResult: queue.IncomingResult{ID: id}})
	}
	if offer(a) {
		t.Error("a result that nobody waits for was kept")
	}
	inboxA, inboxB := router.open(a, nil), router.open(b, nil)
	for range cap(inboxA.results) + 1 {
		router.deliver(t.Context(), queue.IncomingResult{ID: a})
	}
	if len(inboxA.results) != cap(inboxA.results) || len(inboxB.results) != 0 {
		t.Errorf("the inboxes hold %d and %d results", len(inboxA.results), len(inboxB.results))
	}
	if awaited := router.awaited(); len(awaited) != 2 || awaited[a] != inboxA {
		t.Errorf("the router waits for %v", awaited)
	}
	router.close(t.Context(), a)
	if offer(a) || len(router.awaited()) != 1 || !offer(b) {
		t.Error("closing an inbox did not close it alone")
	}
}
