package rig_test

import (
	"errors"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestProxySharesItsRateAmongConnections(t *testing.T) {
	t.Parallel()
	const rate, size = 1_000_000, 200_000
	proxy := rig.StartProxy(t, rig.StartNATS(t, "").Address)
	conns := []*nats.Conn{connect(t, "nats://"+proxy.Address).Conn(), connect(t, "nats://"+proxy.Address).Conn()}
	proxy.SetRate(rate)
	began := time.Now()
	for _, conn := range conns {
		if err := conn.Publish("nobody", make([]byte, size)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(conns[0].Flush(), conns[1].Flush()); err != nil {
		t.Fatal(err)
	}
	if took, least := time.Since(began), 350*time.Millisecond; took < least {
		t.Errorf("sending took %v, want at least %v", took, least)
	}
	if toServer, toClient := proxy.Carried(); toServer < 2*size || toClient > size {
		t.Errorf("it carried %d bytes to the server and %d back", toServer, toClient)
	}
}

func TestProxyLosesNothingInAStall(t *testing.T) {
	t.Parallel()
	proxy := rig.StartProxy(t, rig.StartNATS(t, "").Address)
	conn := connect(t, "nats://"+proxy.Address).Conn()
	proxy.SetStalled(true)
	if err := conn.FlushTimeout(200 * time.Millisecond); !errors.Is(err, nats.ErrTimeout) {
		t.Errorf("an old connection got %v, want a timeout", err)
	}
	if _, err := nats.Connect("nats://"+proxy.Address, nats.Timeout(200*time.Millisecond)); err == nil {
		t.Error("a new connection works")
	}
	proxy.SetStalled(false)
	if err := conn.Flush(); err != nil {
		t.Errorf("after the stall: %v", err)
	}
}

func TestProxyKeepsAHalfOpenConnectionAtTheServer(t *testing.T) {
	t.Parallel()
	proxy := rig.StartProxy(t, rig.StartNATS(t, "").Address)
	old := connect(t, "nats://"+proxy.Address).Conn()
	_, err := old.Subscribe("echo", func(msg *nats.Msg) { _ = msg.Respond(nil) })
	if err := errors.Join(err, old.Flush()); err != nil {
		t.Fatal(err)
	}
	proxy.HalfOpen()
	old.Close()
	// Had the server seen it close, it would say that there are no responders.
	if _, err := connect(t, "nats://"+proxy.Address).Conn().Request("echo", nil, 300*time.Millisecond); !errors.Is(err, nats.ErrTimeout) {
		t.Errorf("got %v, want a timeout", err)
	}
}
