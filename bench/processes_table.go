//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tirada/tirada/internal/pipeline/queue"
)

// flatEnough is how much more memory ten times the work may take and count as flat.
const flatEnough = 1.25

func (l lab) printProcesses(ctx context.Context, w io.Writer) error {
	small, err := l.runApart(ctx, l.small)
	if err != nil {
		return err
	}
	large, err := l.runApart(ctx, l.large)
	if err != nil {
		return err
	}
	printTargets(w, row{
		textf("A worker's memory, for %d series and for %d", l.large, l.small), "flat",
		textf("%.0f MiB and %.0f MiB", large.worker.peakMiB, small.worker.peakMiB), large.worker.peakMiB <= flatEnough*small.worker.peakMiB,
	}, row{
		textf("Collector killed with %d series in a registry", l.large), "working in 10 s",
		textf("%.1f s", large.restart.Seconds()), large.restart <= 10*time.Second,
	})
	fmt.Fprint(w, "\n| Process | CPU for a series | Peak memory | Worker cores that one of its cores feeds |\n|---|---|---|---|\n")
	for _, p := range []struct {
		name string
		cost
	}{{"worker", large.worker}, {"collector", large.collector}, {"nats-server", large.nats}} {
		fmt.Fprint(w, textf("| %s | %.1f µs | %.0f MiB | %.1f |\n", p.name, p.microsecondsEach(l.large), p.peakMiB, large.worker.cpu.Seconds()/p.cpu.Seconds()))
	}
	return nil
}

// apartFigures come from the roles as separate processes.
type apartFigures struct {
	nats, collector, worker cost
	// restart runs from a collector's death until its successor has completed an
	// order in the same registry.
	restart time.Duration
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
	worker, err := l.start(ctx, l.program("worker"), "--nats", url)
	if err != nil {
		return figures, err
	}
	defer func() { figures.worker = worker.kill() }()

	serve := func(series int) (cost, error) {
		collector, err := l.start(ctx, l.program("collector"), "--nats", url, "--out", l.out())
		if err != nil {
			return cost{}, err
		}
		_, _, err = l.run(ctx, l.program("producer"), "bingo", "--nats", url, "--series", strconv.Itoa(series), "--registry", "hall")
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
	nats, err := l.start(ctx, l.program("nats-server"), "-js", "-a", "127.0.0.1", "-p", port, "-sd", filepath.Join(l.out(), "_nats"))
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
