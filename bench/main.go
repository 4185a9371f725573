//go:build unix

// Command bench measures Tirada beside the baseline, and prints the tables of
// docs/performance.md. Run it from the checkout, on an idle machine:
//
//	go run ./bench
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/problem"
)

const help = `Measure Tirada beside the baseline. It takes about three minutes and 2 GB of disk.

Example:

	go run ./bench --huge 10000000`

type flags struct {
	Series int    `default:"100000" help:"Series in the usual order. The large one has ten times as many."`
	Runs   int    `default:"5" help:"How often each quick measure is taken. The median counts."`
	Huge   int    `placeholder:"N" help:"Also run one order of N series, at 1.8 GB of disk for each million."`
	Levels bool   `help:"Measure sweeps of levels, and not bingo."`
	Dir    string `placeholder:"DIR" help:"Where to write. The default is the temporary folder."`
}

func main() { cli.Main(cli.Program{Name: "bench", Help: help}, &flags{}) }

func (f *flags) Run(ctx context.Context, streams cli.Streams) (err error) {
	if f.Series < 1 || f.Runs < 1 {
		return problem.BadInput(errors.New("--series and --runs must be at least 1"))
	}
	dir, err := os.MkdirTemp(f.Dir, "tirada-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	l := lab{dir: dir, small: f.Series, large: 10 * f.Series}
	if err := l.build(ctx); err != nil {
		return err
	}
	if f.Levels {
		return l.printSweeps(ctx, streams.Out)
	}
	quick, err := l.measureQuick(ctx, f.Runs)
	if err != nil {
		return err
	}
	large, err := l.measureOrder(ctx, l.large)
	if err != nil {
		return err
	}
	apart, err := l.measureApart(ctx)
	if err != nil {
		return err
	}
	paper, err := l.measurePaper(ctx, f.Runs)
	if err != nil {
		return err
	}
	fmt.Fprintf(streams.Out, "%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0), runtime.Version())
	l.printTargets(streams.Out, quick, large, apart)
	printPaper(streams.Out, paper)
	l.printCosts(streams.Out, apart)
	if f.Huge == 0 {
		return nil
	}
	huge, err := l.measureOrder(ctx, f.Huge)
	if err == nil {
		printHuge(streams.Out, huge)
	}
	return err
}
