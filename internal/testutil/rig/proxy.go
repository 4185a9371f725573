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

const (
	// chunkSize is small enough that connections share a slow link evenly.
	chunkSize = 16 << 10
	// receiveBuffer keeps the kernel from taking megabytes off a sender's hands.
	receiveBuffer = 128 << 10
	// rateBurst is how far a link may catch up, since timers fire late.
	rateBurst = 20 * time.Millisecond
)

// A Proxy forwards TCP connections over a link that can be slow, stalled or
// broken. Any goroutine may call its methods.
type Proxy struct {
	// Address is the host:port to use in place of the server's.
	Address string

	target             string
	delay, rate        atomic.Int64
	toServer, toClient direction

	mu sync.Mutex
	// resumed is nil unless the link is stalled, and is closed when that ends.
	resumed chan struct{}
	// generation counts the calls of HalfOpen. Older connections carry nothing.
	generation int
}

// StartProxy starts a proxy to a host:port. While the server is down, the proxy
// closes each connection that it accepts.
func StartProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	p := &Proxy{target: target}
	ctx, cancel := context.WithCancel(context.Background())
	var connections sync.WaitGroup
	t.Cleanup(func() {
		cancel()
		connections.Wait()
	})

	// A port from FreeAddress may still be open in a child process that is just starting.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	must(t, err)
	p.Address = listener.Addr().String()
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
// request and its answer take twice the delay.
func (p *Proxy) SetDelay(delay time.Duration) { p.delay.Store(int64(delay)) }

// SetRate limits each direction to so many bytes a second, which all connections
// share. What cannot pass yet waits with its sender. Zero means no limit.
func (p *Proxy) SetRate(bytesPerSecond int) { p.rate.Store(int64(bytesPerSecond)) }

// SetStalled stops or resumes all traffic, on old and new connections. Nothing is
// lost, and neither end hears that the other has closed until the stall ends.
func (p *Proxy) SetStalled(stalled bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if stalled && p.resumed == nil {
		p.resumed = make(chan struct{})
	} else if !stalled && p.resumed != nil {
		close(p.resumed)
		p.resumed = nil
	}
}

// HalfOpen stalls the existing connections for ever, as a firewall does that has
// forgotten them. Each end stays open though the other closes. New connections work.
func (p *Proxy) HalfOpen() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.generation++
}

// Carried returns how many bytes have crossed the link in each direction.
func (p *Proxy) Carried() (toServer, toClient int64) {
	return p.toServer.carried.Load(), p.toClient.carried.Load()
}

func (p *Proxy) state() (generation int, resumed <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.generation, p.resumed
}

// awaitOpen waits until the link carries a connection of that generation. It
// returns false if ctx ends first.
func (p *Proxy) awaitOpen(ctx context.Context, generation int) bool {
	for {
		current, resumed := p.state()
		if current != generation {
			resumed = nil
		} else if resumed == nil {
			return true
		}
		select {
		case <-resumed:
		case <-ctx.Done():
			return false
		}
	}
}

func (p *Proxy) serve(ctx context.Context, client net.Conn) {
	defer client.Close()
	generation, _ := p.state()
	server, err := new(net.Dialer).DialContext(ctx, "tcp", p.target)
	if err != nil {
		return
	}
	defer server.Close()

	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _, _ = client.Close(), server.Close() })

	var directions sync.WaitGroup
	forward := func(from, to net.Conn, d *direction) {
		// The queue lets chunks wait side by side, as on a long cable.
		queue := make(chan chunk, 1024)
		directions.Go(func() { p.receive(ctx, generation, from, d, queue) })
		directions.Go(func() {
			p.deliver(ctx, generation, queue, d, to)
			// The news that one end has closed has to cross the link too.
			p.awaitOpen(ctx, generation)
			hangUp()
		})
	}
	forward(client, server, &p.toServer)
	forward(server, client, &p.toClient)
	directions.Wait()
}

type chunk struct {
	data []byte
	due  time.Time
}

func (p *Proxy) receive(ctx context.Context, generation int, from net.Conn, d *direction, queue chan<- chunk) {
	defer close(queue)
	if tcp, ok := from.(*net.TCPConn); ok {
		_ = tcp.SetReadBuffer(receiveBuffer) // It fails only if the connection is gone.
	}
	buffer := make([]byte, chunkSize)
	for {
		n, err := from.Read(buffer)
		if err != nil || !p.awaitOpen(ctx, generation) || !sleepUntil(ctx, d.reserve(n, p.rate.Load())) {
			return
		}
		select {
		case queue <- chunk{data: bytes.Clone(buffer[:n]), due: time.Now().Add(time.Duration(p.delay.Load()))}:
		case <-ctx.Done():
			return
		}
	}
}

func (p *Proxy) deliver(ctx context.Context, generation int, queue <-chan chunk, d *direction, to net.Conn) {
	for next := range queue {
		if !sleepUntil(ctx, next.due) || !p.awaitOpen(ctx, generation) {
			return
		}
		d.carried.Add(int64(len(next.data)))
		if _, err := to.Write(next.data); err != nil {
			return
		}
	}
}

// A direction is one way of the link.
type direction struct {
	carried atomic.Int64

	mu sync.Mutex
	// free is when the bytes reserved so far will have passed.
	free time.Time
}

// reserve returns when so many more bytes will have passed at a rate.
func (d *direction) reserve(size int, bytesPerSecond int64) time.Time {
	if bytesPerSecond == 0 {
		return time.Time{}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if earliest := time.Now().Add(-rateBurst); d.free.Before(earliest) {
		d.free = earliest
	}
	d.free = d.free.Add(time.Duration(size) * time.Second / time.Duration(bytesPerSecond))
	return d.free
}

// sleepUntil returns false if ctx ends first.
func sleepUntil(ctx context.Context, due time.Time) bool {
	if !time.Now().Before(due) {
		return true
	}
	select {
	case <-time.After(time.Until(due)):
		return true
	case <-ctx.Done():
		return false
	}
}
