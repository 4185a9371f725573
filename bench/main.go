//go:build unix

// Command bench measures Tirada beside its last release, and prints the tables of
// docs/performance.md. Run it from a full clone, on an idle machine:
//
//	go run ./bench
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/testutil/rig"
)

const help = `Measure Tirada, and print Markdown tables. Each takes a few minutes, and up to 2 GB of disk.

	release     CPU time beside the last release, which must make the same data
	baseline    speed beside the plain method; starting; auditing
	processes   a worker, a collector and NATS as separate processes
	plans       sweeps that follow a designer's plan

Examples:

	go run ./bench
	go run ./bench --rows bingo,barcode --series 20000
	go run ./bench --tables baseline,processes --huge 10000000`

type flags struct {
	Tables []string `default:"release" enum:"release,baseline,processes,plans" help:"The tables to print."`
	Rows   []string `placeholder:"ROW" enum:"bingo,barcode,books,sra3,75,bold,sweep,wordsearch,size,growth" help:"Only these rows of the release table: ${enum}."`
	Series int      `default:"100000" help:"Series in the usual order. The large one has ten times as many."`
	Runs   int      `default:"3" help:"How often a measure is taken. The median counts."`
	Huge   int      `placeholder:"N" help:"Also make and audit one order of N series, at 1.8 GB of disk for each million."`
	Dir    string   `type:"path" placeholder:"DIR" help:"Where to write. The default is the temporary folder."`
}

func main() { cli.Main(cli.Program{Name: "bench", Help: help}, &flags{}) }

func (f *flags) Run(ctx context.Context, streams cli.Streams) (err error) {
	if f.Series < 100 || f.Runs < 1 {
		return problem.BadInput(errors.New("--series must be at least 100, and --runs at least 1"))
	}
	if len(f.Rows) > 0 && !slices.Contains(f.Tables, "release") {
		return problem.BadInput(errors.New("--rows chooses from the release table; add release to --tables"))
	}
	checkout, err := rig.FindRoot()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(f.Dir, "tirada-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	l := lab{dir: dir, checkout: checkout, small: f.Series, large: 10 * f.Series, runs: f.Runs}
	if err := l.build(ctx); err != nil {
		return err
	}
	fmt.Fprintln(streams.Out, describeMachine())
	for _, table := range f.Tables {
		fmt.Fprintln(streams.Out)
		switch table {
		case "release":
			err = l.printRelease(ctx, streams.Out, f.Rows)
		case "baseline":
			err = l.printBaseline(ctx, streams.Out)
		case "processes":
			err = l.printProcesses(ctx, streams.Out)
		case "plans":
			err = l.printPlans(ctx, streams.Out)
		}
		if err != nil {
			return err
		}
	}
	if f.Huge > 0 {
		return l.printHuge(ctx, streams.Out, f.Huge)
	}
	return nil
}
