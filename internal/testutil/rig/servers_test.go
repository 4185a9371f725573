package rig_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// The S3 servers are exercised by the tests of internal/storage/store.

func connect(t *testing.T, url string, options ...nats.Option) jetstream.JetStream {
	t.Helper()
	conn, err := nats.Connect(url, append(options, nats.NoReconnect())...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	if err != nil {
		t.Fatal(err)
	}
	return js
}

func TestNATSKeepsItsDataUntilWiped(t *testing.T) {
	t.Parallel()
	server := rig.StartNATS(t, "")
	if _, err := connect(t, server.URL).CreateStream(t.Context(), jetstream.StreamConfig{Name: "KEPT"}); err != nil {
		t.Fatal(err)
	}
	server.Restart()
	if _, err := connect(t, server.URL).Stream(t.Context(), "KEPT"); err != nil {
		t.Errorf("after a restart: %v", err)
	}
	server.RestartWiped()
	if _, err := connect(t, server.URL).Stream(t.Context(), "KEPT"); !errors.Is(err, jetstream.ErrStreamNotFound) {
		t.Errorf("after a wipe: got %v, want no stream", err)
	}
}

func TestNATSTakesUsersTLSAndLimits(t *testing.T) {
	t.Parallel()
	authority := rig.NewAuthority(t)
	pair := authority.Issue(t)
	server := rig.StartNATS(t, fmt.Sprintf(`
		authorization { user: tester, password: sesame }
		tls { cert_file: %q, key_file: %q }
		jetstream { max_file_store: 1MB }`, pair.CertFile, pair.KeyFile))

	if _, err := nats.Connect(server.URL, nats.RootCAs(authority.CertFile)); !errors.Is(err, nats.ErrAuthorization) {
		t.Errorf("without a password: got %v, want a refusal", err)
	}
	js := connect(t, server.URL, nats.RootCAs(authority.CertFile), nats.UserInfo("tester", "sesame"))
	if _, err := js.CreateStream(t.Context(), jetstream.StreamConfig{Name: "BIG", MaxBytes: 2 << 20}); err == nil {
		t.Error("a stream larger than the server's limit was accepted")
	}
}

func TestNATSClusterPlacesThreeReplicas(t *testing.T) {
	t.Parallel()
	cluster := rig.StartNATSCluster(t, "")
	stream, err := connect(t, cluster.URL).CreateStream(t.Context(), jetstream.StreamConfig{Name: "SAFE", Replicas: 3})
	if err != nil {
		t.Fatal(err)
	}
	if followers := len(stream.CachedInfo().Cluster.Replicas); followers != 2 {
		t.Errorf("the stream has %d followers, want 2", followers)
	}
}

func TestProxyDelaysBothDirections(t *testing.T) {
	t.Parallel()
	const delay = 100 * time.Millisecond
	proxy := rig.StartProxy(t, rig.StartNATS(t, "").Address)
	conn := connect(t, "nats://"+proxy.Address).Conn()
	proxy.SetDelay(delay)
	if took, err := conn.RTT(); err != nil || took < 2*delay {
		t.Errorf("a round trip took %v (%v), want at least %v", took, err, 2*delay)
	}
}
