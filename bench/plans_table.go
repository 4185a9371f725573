//go:build unix

package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// plannedGames each follow the sample plan on generated skeletons.
var plannedGames = []string{"--match 3 --free cover", "--match 2", "--player careful"}

// printPlans prints how well planned sweeps meet their targets, and what they cost
// beside the default sweep.
func (l lab) printPlans(ctx context.Context, w io.Writer) error {
	plan := filepath.Join(l.checkout, "examples", "sawtooth.csv")
	fmt.Fprint(w, "| Sweep of 1,500 levels | Within 10 points (target 95%) | Outlying (at most 2%) | CPU (at most 4 × the default) |\n|---|---|---|---|\n")
	plain, err := l.sweep(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "| default | | %.1f%% | %.1f s |\n", 100*plain.outlying, plain.cpuSeconds)
	for _, game := range plannedGames {
		planned, err := l.sweep(ctx, append(strings.Fields(game), "--plan", plan, "--box", "7x9x5")...)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "| `%s` | %.1f%% | %.1f%% | %.1f s, %.2f × |\n",
			game, 100*planned.onTarget, 100*planned.outlying, planned.cpuSeconds, planned.cpuSeconds/plain.cpuSeconds)
	}
	return nil
}

// sweepFigures has two shares of the levels.
type sweepFigures struct{ onTarget, outlying, cpuSeconds float64 }

// sweep fails unless every level is solved.
func (l lab) sweep(ctx context.Context, flags ...string) (sweepFigures, error) {
	took, err := l.place(ctx, l.producer(append([]string{"levels"}, flags...)...))
	if err != nil {
		return sweepFigures{}, err
	}
	levels, err := l.readColumns("levels.csv")
	if err != nil {
		return sweepFigures{}, err
	}
	outliers, err := l.readColumns("outliers.csv")
	count := float64(len(levels["level"]))
	figures := sweepFigures{outlying: float64(len(slices.Compact(outliers["level"]))) / count, cpuSeconds: took.cpu.Seconds()}
	for i, target := range levels["target"] {
		if math.Round(1000*math.Abs(levels["win_rate"][i]-target)) <= 100 {
			figures.onTarget += 1 / count
		}
	}
	return figures, err
}

// readColumns reads a CSV file of the order by title. A cell that is no number gives 0.
func (l lab) readColumns(file string) (map[string][]float64, error) {
	data, err := os.ReadFile(filepath.Join(l.orderDir(), file))
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		return nil, err
	}
	columns := make(map[string][]float64)
	for _, row := range rows[1:] {
		for i, cell := range row {
			number, _ := strconv.ParseFloat(cell, 64)
			columns[rows[0][i]] = append(columns[rows[0][i]], number)
		}
	}
	return columns, nil
}
