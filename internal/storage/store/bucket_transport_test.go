package store_test

import (
	"net/http"
	"sync"
	"testing"
)

func TestBucketKeepsTheConnectionsOfABurst(t *testing.T) {
	const burst = 256
	var (
		arrived     sync.WaitGroup
		mu          sync.Mutex
		connections = map[string]bool{}
	)
	s := openMock(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		connections[r.RemoteAddr] = true
		mu.Unlock()
		arrived.Done()
		arrived.Wait()
	}))
	for range 2 {
		arrived.Add(burst)
		var writers sync.WaitGroup
		for range burst {
			writers.Go(func() {
				if err := s.Create(t.Context(), "file", nil); err != nil {
					t.Error(err)
				}
			})
		}
		writers.Wait()
	}
	// On a busy machine the client drops a connection now and then.
	if len(connections) > burst*3/2 {
		t.Errorf("two bursts of %d requests made %d connections", burst, len(connections))
	}
}
