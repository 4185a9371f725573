package store_test

import (
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tirada/tirada/internal/storage/store"
)

// A mockS3 serves puts and gets. It checks If-None-Match first, and writes a moment later.
type mockS3 struct {
	// lateRefusal, if set, is the status of a put whose key was taken meanwhile.
	lateRefusal int
	// keepsLosers stores the file of such a put all the same.
	keepsLosers bool
	// holdsLosers leaves the first such put without an answer.
	holdsLosers bool

	mu    sync.Mutex
	files map[string][]byte
}

func (m *mockS3) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // A short body shows as the wrong file.
	m.mu.Lock()
	defer m.mu.Unlock()
	switch data, exists := m.files[r.URL.Path]; {
	case r.Method == http.MethodPut && exists:
		answerWith(w, http.StatusPreconditionFailed, "PreconditionFailed", "")
	case r.Method == http.MethodPut:
		m.write(w, r, body)
	case exists:
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
		_, _ = w.Write(data)
	default:
		answerWith(w, http.StatusNotFound, "NoSuchKey", "")
	}
}

func (m *mockS3) write(w http.ResponseWriter, r *http.Request, data []byte) {
	key := r.URL.Path
	m.mu.Unlock()
	time.Sleep(50 * time.Millisecond)
	m.mu.Lock()
	_, exists := m.files[key]
	refused := exists && m.lateRefusal != 0
	if refused && m.holdsLosers {
		m.holdsLosers = false
		m.mu.Unlock()
		<-r.Context().Done()
		m.mu.Lock()
	}
	if refused {
		answerWith(w, m.lateRefusal, "Refused", "")
	}
	if !refused || m.keepsLosers {
		m.files[key] = data
	}
}

func (m *mockS3) open(t *testing.T) store.Store {
	m.files = map[string][]byte{}
	return openMock(t, m)
}

func TestProbeRefusesAServerThatChecksFirstAndWritesLater(t *testing.T) {
	s := new(mockS3).open(t)
	for range 2 { // The second probe finds the files of the first.
		wantFailure(t, store.Probe(t.Context(), s), store.ErrUnusable, "of 8 racing writers", "not atomic", "upgrade the server")
	}
}

func TestProbeRefusesAServerThatKeepsARefusedFile(t *testing.T) {
	s := (&mockS3{lateRefusal: http.StatusPreconditionFailed, keepsLosers: true}).open(t)
	wantFailure(t, store.Probe(t.Context(), s), store.ErrUnusable, "that it had refused")
}

func TestProbeAcceptsAnyRefusalOfTheLosers(t *testing.T) {
	for _, status := range []int{http.StatusPreconditionFailed, http.StatusConflict, http.StatusTooManyRequests} {
		must(t, store.Probe(t.Context(), (&mockS3{lateRefusal: status}).open(t)))
	}
}

func TestProbeDoesNotWaitForLosersThatALockHoldsUp(t *testing.T) {
	mock := &mockS3{lateRefusal: http.StatusPreconditionFailed, holdsLosers: true}
	must(t, store.Probe(t.Context(), mock.open(t)))
}

// The mock answers no read until all have come, so a probe that made them one after
// another would wait here in vain.
func TestProbeReadsEverythingBackInOneRoundTrip(t *testing.T) {
	const reads = 6 // of four races, _probe and a missing key
	mock := &mockS3{lateRefusal: http.StatusPreconditionFailed, files: map[string][]byte{}}
	var arrived atomic.Int32
	all := make(chan struct{})
	must(t, store.Probe(t.Context(), openMock(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			if arrived.Add(1) == reads {
				close(all)
			}
			select {
			case <-all:
			case <-r.Context().Done():
			}
		}
		mock.ServeHTTP(w, r)
	}))))
}
