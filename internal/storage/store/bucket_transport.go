package store

import (
	"context"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/tirada/tirada/internal/problem"
)

// stallLimit is how long a request may go without a byte in either direction.
// Unlike a limit on the whole request, it lets a large file cross a slow link.
const stallLimit = 15 * time.Second

// idleConnections is as many as a collector uses at once. With fewer, each burst
// of requests would connect, and shake hands for TLS, all over again.
const idleConnections = 256

func newTransport(secure bool, caFile string, stall time.Duration) (*http.Transport, error) {
	transport, err := minio.DefaultTransport(secure)
	if err != nil {
		return nil, fmt.Errorf("set up the S3 client: %w", err)
	}
	dialer := net.Dialer{Timeout: stall}
	transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dialer.DialContext(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return deadlineConn{Conn: conn, stall: stall}, nil
	}
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = idleConnections, idleConnections
	// Retire idle connections before they count as stalled.
	transport.IdleConnTimeout = stall * 2 / 3

	if caFile == "" {
		return transport, nil
	}
	if !secure {
		return nil, problem.Errorf("the CA file %s has no use with an http:// endpoint; give an https:// one in {s3-endpoint}", caFile)
	}
	transport.TLSClientConfig.RootCAs, err = loadAuthorities(caFile)
	return transport, err
}

func loadAuthorities(caFile string) (*x509.CertPool, error) {
	pem, err := os.ReadFile(caFile)
	if err != nil {
		return nil, fmt.Errorf("cannot read the S3 server's CA file: %w", err)
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	if !pool.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("the CA file %s holds no certificate; give a PEM file, which has a line -----BEGIN CERTIFICATE-----", caFile)
	}
	return pool, nil
}

// A deadlineConn fails once it has carried nothing for a while. Each call moves
// both deadlines, because HTTP waits for the answer while it sends the body.
type deadlineConn struct {
	net.Conn
	stall time.Duration
}

func (c deadlineConn) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.stall)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

func (c deadlineConn) Write(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(c.stall)); err != nil {
		return 0, err
	}
	return c.Conn.Write(p)
}
