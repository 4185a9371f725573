package queue

import (
	"fmt"
	"net"
	"sync/atomic"
	"time"
)

const (
	connectTime = 3 * time.Second
	// pingInterval makes a working server send something well within silenceLimit.
	pingInterval = 4 * time.Second
	silenceLimit = 15 * time.Second
	// maxMissedPongs ends a connection that only receives, after a minute.
	maxMissedPongs = 15
)

var errSilent = fmt.Errorf("NATS has sent nothing for %v", silenceLimit)

// A silenceDialer makes connections that close when the server falls silent.
// Counting missed pongs will not do: a pong can be late behind a download, and
// nats.go sends no ping while a write is blocked on a half-open connection.
type silenceDialer struct{ net.Dialer }

func (d *silenceDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := d.Dialer.Dial(network, address)
	if err != nil {
		return nil, err
	}
	watched := &watchedConn{Conn: conn}
	watched.silence = time.AfterFunc(silenceLimit, func() {
		watched.silent.Store(true)
		_ = conn.Close() // The reader reports it.
	})
	return watched, nil
}

type watchedConn struct {
	net.Conn
	silence *time.Timer
	silent  atomic.Bool
}

func (c *watchedConn) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if err == nil {
		c.silence.Reset(silenceLimit)
	} else if c.silent.Load() {
		err = errSilent
	}
	return n, err
}

func (c *watchedConn) Close() error {
	c.silence.Stop()
	return c.Conn.Close()
}
