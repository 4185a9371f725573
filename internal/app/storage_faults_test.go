package app_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/pipeline/producer"
	"github.com/tirada/tirada/internal/pipeline/standalone"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/drafttest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

func TestStartRetriesOnlyAProbeThatMayPass(t *testing.T) {
	server := rig.StartS3(t, rig.S3Options{})
	server.Setenv(t)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server.Address})
	// start meets a status in answer to its first requests.
	start := func(status int, requests int32, timeout time.Duration) error {
		var seen atomic.Int32
		front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if seen.Add(1) <= requests {
				w.WriteHeader(status)
				return
			}
			forward.ServeHTTP(w, r)
		}))
		defer front.Close()
		pipeline, err := app.App{Kinds: kinds.All(), S3: store.S3Options{Endpoint: front.URL}}.Start(t.Context(), server.Location(), 1, timeout)
		if err == nil {
			pipeline.Close()
		}
		return err
	}

	if err := start(http.StatusServiceUnavailable, 4, time.Minute); err != nil {
		t.Errorf("a fault that passed: %v", err)
	}
	if err := start(http.StatusServiceUnavailable, 1000, 100*time.Millisecond); err == nil || problem.IsBadInput(err) {
		t.Errorf("a fault that outlasts the timeout: got %v, want a failure that is not bad input", err)
	}
	if err := start(http.StatusUnauthorized, 1, time.Minute); !problem.IsBadInput(err) {
		t.Errorf("refused keys: got %v, want bad input at once", err)
	}
}

// A windowsStore refuses the name aux, as a folder on Windows does.
type windowsStore struct{ store.Store }

func checkNotReserved(key store.Key) error {
	if slices.Contains(strings.Split(string(key), "/"), "aux") {
		return fmt.Errorf("aux is reserved: %w", fs.ErrInvalid)
	}
	return nil
}

func (s windowsStore) Create(ctx context.Context, key store.Key, data []byte) error {
	if err := checkNotReserved(key); err != nil {
		return err
	}
	return s.Store.Create(ctx, key, data)
}

func (s windowsStore) Read(ctx context.Context, key store.Key) ([]byte, error) {
	if err := checkNotReserved(key); err != nil {
		return nil, err
	}
	return s.Store.Read(ctx, key)
}

func TestAReservedNameIsRefusedOnlyWhereItCannotBeStored(t *testing.T) {
	t.Parallel()
	for _, names := range [][2]string{{"aux", "hall"}, {"spring", "aux"}} {
		folder, err := tirada.OpenStore(t.TempDir())
		must(t, err)
		set, err := tirada.NewOptions("bingo")
		must(t, err)
		must(t, errors.Join(drafttest.AssignOne(set, "series", "1"), drafttest.AssignOne(set, "registry", names[1])))
		drafted, err := app.NewDraft(t.Context(), set, app.CommonOptions{Name: new(jobs.Name(names[0])), Window: new(orders.DefaultWindow)}, fstest.MapFS{})
		must(t, err)
		place := func(out store.Store) error {
			conn, stop, err := standalone.Start(t.Context(), standalone.Config{Kinds: kinds.Catalogue(), Store: out, Workers: 1})
			must(t, err)
			defer stop()
			_, err = (&app.Pipeline{Producer: producer.Producer{Conn: conn, Timeout: 20 * time.Second}}).Place(t.Context(), drafted)
			return err
		}
		if err := place(windowsStore{folder}); !problem.IsBadInput(err) || !strings.Contains(err.Error(), "aux is reserved") {
			t.Errorf("order and registry %v: got %v, want bad input that names the cause", names, err)
		}
		if runtime.GOOS != "windows" {
			must(t, place(folder))
		}
	}
}
