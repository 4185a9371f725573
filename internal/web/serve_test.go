package web_test

import (
	"context"
	"net"
	"net/http"
	"testing"

	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/internal/web"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestARequestUnderWayIsAnsweredThoughTheConsoleStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	url, served := "http://"+listener.Addr().String(), make(chan error, 1)
	routes := http.NewServeMux()
	routes.HandleFunc("/probe", func(http.ResponseWriter, *http.Request) {})
	routes.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		stop()
		testutil.Eventually(t, "the port to close", func() bool { return rig.Answers(url+"/probe", nil)() != nil })
		if r.Context().Err() != nil {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	go func() { served <- web.Serve(ctx, listener, routes) }()
	if _, err := rig.Fetch(url+"/slow", nil); err != nil {
		t.Error(err)
	}
	if err := <-served; err != nil {
		t.Error(err)
	}
}
