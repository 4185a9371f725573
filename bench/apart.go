//go:build unix

package main

import (
	"context"
	"net"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tirada/tirada/internal/pipeline/queue"
)

// apartFigures come from the roles as separate processes.
type apartFigures struct {
	// These three are for the large order.
	nats, collector, worker cost
	smallWorker             cost
	// restart runs from a collector's death until its successor has completed an
	// order in the large order's registry.
	restart time.Duration
}

func (l lab) measureApart(ctx context.Context) (figures apartFigures, err error) {
	small, err := l.runApart(ctx, l.small)
	if err != nil {
		return figures, err
	}
	figures, err = l.runApart(ctx, l.large)
	figures.smallWorker = small.worker
	return figures, err
}

func (l lab) runApart(ctx context.Context, series int) (figures apartFigures, err error) {
	if err := l.clear(); err != nil {
		return figures, err
	}
	nats, url, err := l.startNATS(ctx)
	if err != nil {
		return figures, err
	}
	defer func() { figures.nats = nats.kill() }()
	worker, err := l.start(ctx, "worker", "--nats", url)
	if err != nil {
		return figures, err
	}
	defer func() { figures.worker = worker.kill() }()

	serve := func(series int) (cost, error) {
		collector, err := l.start(ctx, "collector", "--nats", url, "--out", l.out())
		if err != nil {
			return cost{}, err
		}
		_, _, err = l.run(ctx, "producer", "bingo", "--nats", url, "--series", strconv.Itoa(series), "--registry", "hall")
		return collector.kill(), err
	}
	if figures.collector, err = serve(series); err != nil {
		return figures, err
	}
	successor, err := serve(1)
	figures.restart = successor.wall
	return figures, err
}

// startNATS starts a server with its streams on disk, and waits for it.
func (l lab) startNATS(ctx context.Context) (_ *process, url string, _ error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, "", err
	}
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	if err := listener.Close(); err != nil {
		return nil, "", err
	}
	nats, err := l.start(ctx, "nats-server", "-js", "-a", "127.0.0.1", "-p", port, "-sd", filepath.Join(l.out(), "_nats"))
	if err != nil {
		return nil, "", err
	}
	url = "nats://127.0.0.1:" + port
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	conn, err := queue.ConnectWithRetry(ctx, queue.Config{URL: url, Client: "bench"})
	if err != nil {
		nats.kill()
		return nil, "", err
	}
	conn.Close()
	return nats, url, nil
}
