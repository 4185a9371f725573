package store_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/minio/minio-go/v7/pkg/signer"

	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// A meddler stands between the store and a real server.
type meddler func(w http.ResponseWriter, r *http.Request, server http.Handler)

// openThrough signs each request anew, so that the meddler may change it.
func openThrough(t *testing.T, server *rig.S3, meddle meddler) store.Store {
	t.Helper()
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL.Scheme, r.Out.URL.Host, r.Out.Host = "http", server.Address, server.Address
		r.Out = signer.SignV4(*r.Out, rig.S3AccessKey, rig.S3SecretKey, "", server.Region)
	}}
	middle := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { meddle(w, r, forward) }))
	t.Cleanup(middle.Close)
	cfg := configOf(t, server)
	cfg.Location += "/" + t.Name()
	cfg.S3.Endpoint = middle.URL
	return open(t, cfg)
}

func answerWith(w http.ResponseWriter, status int, code, message string) {
	w.WriteHeader(status)
	fmt.Fprintf(w, "<Error><Code>%s</Code><Message>%s</Message></Error>", code, message)
}

func TestBucketBehindAFaultyServer(t *testing.T) {
	server := rig.StartS3(t, rig.S3Options{Program: rig.MinIO})
	for name, test := range map[string]func(*testing.T, *rig.S3){
		"ignores conditions":        ignoresConditions,
		"loses its answer":          losesItsAnswer,
		"refuses by hanging up":     refusesByHangingUp,
		"reports a conflict":        reportsAConflict,
		"damages an upload":         damagesAnUpload,
		"cuts a download short":     cutsADownloadShort,
		"hides missing keys":        hidesMissingKeys,
		"takes only simple uploads": takesOnlySimpleUploads,
	} {
		t.Run(name, func(t *testing.T) { test(t, server) })
	}
}

func ignoresConditions(t *testing.T, server *rig.S3) {
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		r.Header.Del("If-None-Match")
		server.ServeHTTP(w, r)
	})
	for range 2 { // The second probe finds the file of the first.
		wantFailure(t, store.Probe(t.Context(), s), store.ErrUnusable, "overwrites files", "If-None-Match")
	}
}

// The retry meets its own write, which the contract lets it report as taken.
func losesItsAnswer(t *testing.T, server *rig.S3) {
	var lost atomic.Bool
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if lost.CompareAndSwap(false, true) {
			server.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	wantFailure(t, s.Create(t.Context(), "entry", []byte("mine")), fs.ErrExist)
	wantFile(t, s, "entry", []byte("mine"))
}

// A server that refuses a large file unread resets the connection, and the reset
// can overtake its answer.
func refusesByHangingUp(t *testing.T, server *rig.S3) {
	var hangsUp atomic.Bool
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPut && hangsUp.Load() {
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	must(t, s.Create(t.Context(), "entry", []byte("theirs")))
	hangsUp.Store(true)
	wantFailure(t, s.Create(t.Context(), "entry", []byte("mine")), fs.ErrExist)
	wantFailure(t, s.Create(t.Context(), "free", []byte("mine")), temporary, "cannot write")
}

// AWS does so while another put of the key is under way, which may yet fail.
func reportsAConflict(t *testing.T, server *rig.S3) {
	var requests atomic.Int32
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if requests.Add(1) <= 2 {
			answerWith(w, http.StatusConflict, "ConditionalRequestConflict", "Try again.")
			return
		}
		server.ServeHTTP(w, r)
	})
	must(t, s.Create(t.Context(), "entry", []byte("mine")))
	wantFile(t, s, "entry", []byte("mine"))
}

func damagesAnUpload(t *testing.T, server *rig.S3) {
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodPut {
			r.Body = io.NopCloser(strings.NewReader("1,2,4"))
		}
		server.ServeHTTP(w, r)
	})
	wantFailure(t, s.Create(t.Context(), "cards", []byte("1,2,3")), temporary, "BadDigest")
	wantKeys(t, s, ".", "")
}

func cutsADownloadShort(t *testing.T, server *rig.S3) {
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodGet {
			w = firstByteOnly{w}
		}
		server.ServeHTTP(w, r)
	})
	must(t, s.Create(t.Context(), "cards", []byte("1,2,3")))
	_, err := s.Read(t.Context(), "cards")
	wantFailure(t, err, temporary, "EOF")
}

type firstByteOnly struct{ http.ResponseWriter }

func (w firstByteOnly) Write(p []byte) (int, error) {
	_, err := w.ResponseWriter.Write(p[:1])
	return len(p), err
}

// AWS does so from whoever may not list the bucket.
func hidesMissingKeys(t *testing.T, server *rig.S3) {
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodGet && !strings.HasSuffix(r.URL.Path, "/_probe") {
			answerWith(w, http.StatusForbidden, "AccessDenied", "Access Denied")
			return
		}
		server.ServeHTTP(w, r)
	})
	wantFailure(t, store.Probe(t.Context(), s), store.ErrUnusable, "s3:ListBucket")
}

// Parts drop the condition, trailers fail on some servers, If-Match is not to be
// trusted, and a body of unknown size costs the client 528 MiB.
func takesOnlySimpleUploads(t *testing.T, server *rig.S3) {
	data := bytes.Repeat([]byte("x"), 17<<20)
	s := openThrough(t, server, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method != http.MethodPut || r.URL.RawQuery != "" || r.ContentLength != int64(len(data)) || r.Header.Get("If-None-Match") != "*" ||
			r.Header.Get("Content-Type") != "application/pdf" || r.Header.Get("If-Match")+r.Header.Get("X-Amz-Trailer") != "" {
			t.Errorf("got %s %s with %v", r.Method, r.URL, r.Header)
		}
		server.ServeHTTP(w, r)
	})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(t, s.Create(t.Context(), "batch.pdf", data))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > uint64(len(data)/2) {
		t.Errorf("uploading %d bytes allocated %d", len(data), used)
	}
}
