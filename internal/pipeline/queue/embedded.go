package queue

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// Embed starts a server inside this process, with no port open, and connects to
// it. Its streams are in memory, since they would be of no use after a crash.
func Embed(ctx context.Context) (*Conn, error) {
	// JetStream insists on a folder even when it stores nothing there.
	folder, err := os.MkdirTemp("", "tirada-nats-")
	if err != nil {
		return nil, fmt.Errorf("start the embedded NATS server: %w; set TMPDIR, or TMP on Windows, to a folder that can be written", err)
	}
	srv, err := server.NewServer(&server.Options{DontListen: true, NoSigs: true, NoLog: true, JetStream: true, StoreDir: folder})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("start the embedded NATS server: %w", err), os.RemoveAll(folder))
	}
	shutdown := func() {
		srv.Shutdown()
		srv.WaitForShutdown()
		_ = os.RemoveAll(folder) // It is empty and temporary.
	}
	srv.Start()
	if !srv.ReadyForConnections(30 * time.Second) {
		shutdown()
		return nil, errors.New("the embedded NATS server did not start")
	}
	conn, err := connect(ctx, Config{}, nats.InProcessServer(srv))
	if err != nil {
		shutdown()
		return nil, fmt.Errorf("connect to the embedded NATS server: %w", err)
	}
	conn.inMemory, conn.shutdown = true, shutdown
	return conn, nil
}
