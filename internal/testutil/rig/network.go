package rig

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"testing"
	"time"
)

// FreeAddress returns a loopback host:port that stays the test's own, even
// while its server is down.
//
// The port lies below the range that the system hands to outgoing connections.
// Other tests, in any process, keep off it because this one holds the UDP port
// of the same number.
func FreeAddress(t testing.TB) string {
	t.Helper()
	const firstPort, ports = 15000, 15000
	var config net.ListenConfig
	for range 100 {
		address := fmt.Sprintf("127.0.0.1:%d", firstPort+rand.IntN(ports))
		claim, err := config.ListenPacket(t.Context(), "udp", address)
		if err != nil {
			continue
		}
		t.Cleanup(func() { _ = claim.Close() })
		if listener, err := config.Listen(t.Context(), "tcp", address); err == nil && listener.Close() == nil {
			return address
		}
	}
	t.Fatal("found no free port on 127.0.0.1")
	return ""
}

// Fetch returns the body of a 200 answer. The authority may be nil.
func Fetch(url string, authority *Authority) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{DisableKeepAlives: true}
	if authority != nil {
		transport.TLSClientConfig = authority.ClientConfig()
	}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answered %s", url, response.Status)
	}
	return io.ReadAll(response.Body)
}

// Answers returns a check for [Cmd.Ready].
func Answers(url string, authority *Authority) func() error {
	return func() error {
		_, err := Fetch(url, authority)
		return err
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
