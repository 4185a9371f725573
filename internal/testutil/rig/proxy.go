package rig

import (
	"bytes"
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Proxy forwards TCP connections, and can make the server behind it slow.
type Proxy struct {
	// Address is the host:port to use in place of the server's.
	Address string

	target string
	delay  atomic.Int64
}

// StartProxy starts a proxy to a host:port. While the server is down, the proxy
// closes each connection that it accepts.
func StartProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	p := &Proxy{Address: FreeAddress(t), target: target}
	ctx, cancel := context.WithCancel(context.Background())
	var connections sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		connections.Wait()
	})

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", p.Address)
	must(t, err)
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	connections.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Go(func() { p.serve(ctx, client) })
		}
	})
	return p
}

// SetDelay holds back whatever arrives from now on, in each direction, so a
// request and its answer take twice the delay. Any goroutine may call it.
func (p *Proxy) SetDelay(delay time.Duration) { p.delay.Store(int64(delay)) }

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(ctx, "tcp", p.target)
	if err != nil {
		return
	}
	defer server.Close()

	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _, _ = client.Close(), server.Close() })

	var directions sync.WaitGroup
	for _, ends := range [][2]net.Conn{{client, server}, {server, client}} {
		// The queue lets chunks wait side by side, as on a long cable.
		queue := make(chan chunk, 256)
		directions.Go(func() { p.receive(ctx, ends[0], queue) })
		directions.Go(func() {
			defer hangUp()
			deliver(ctx, queue, ends[1])
		})
	}
	directions.Wait()
}

type chunk struct {
	data []byte
	due  time.Time
}

func (p *Proxy) receive(ctx context.Context, from net.Conn, queue chan<- chunk) {
	defer close(queue)
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		select {
		case queue <- chunk{data: bytes.Clone(buffer[:n]), due: time.Now().Add(time.Duration(p.delay.Load()))}:
		case <-ctx.Done():
			return
		}
	}
}

func deliver(ctx context.Context, queue <-chan chunk, to net.Conn) {
	for next := range queue {
		select {
		case <-time.After(time.Until(next.due)):
		case <-ctx.Done():
			return
		}
		if _, err := to.Write(next.data); err != nil {
			return
		}
	}
}
