package health_test

import (
	"context"
	"errors"
	"testing"

	"go.uber.org/goleak"

	"github.com/tirada/tirada/internal/pipeline/health"
	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestARoleIsHealthyThroughoutAndReadyOnlyWhileItWorks(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	address := rig.FreeAddress(t)
	server, err := health.Start(ctx, address)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	wantReady := func(when string, want bool) {
		t.Helper()
		_, unhealthy := rig.Fetch("http://"+address+"/healthz", nil)
		if _, unready := rig.Fetch("http://"+address+"/readyz", nil); unhealthy != nil || (unready == nil) != want {
			t.Errorf("%s, the probes give %v and %v", when, unhealthy, unready)
		}
	}
	wantReady("at the start", false)
	server.SetReadiness(func() error { return errors.New("NATS is away") })
	wantReady("in an outage", false)
	server.SetReadiness(func() error { return nil })
	wantReady("at work", true)
	stop()
	wantReady("while it stops", false)
}
