//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// A rowMeasurer takes the measures behind one row.
type rowMeasurer func(context.Context) (row, error)

// printRelease prints each row as soon as it is measured. With no names it prints all.
func (l lab) printRelease(ctx context.Context, w io.Writer, names []string) error {
	printTargets(w)
	const booksOf, cardsOnAPage = 6, 6
	sheets := textf("%d sheets", l.small)
	american := l.producer("bingo", "--balls", "75", "--cards", strconv.Itoa(cardsOnAPage*l.small), "--on", strconv.Itoa(cardsOnAPage), "--paper", "Letter")
	wordSearches := l.producer("wordsearch", filepath.Join(l.checkout, "examples", "chess-champions.txt"), "--count", "2000", "--seed", orderName)
	for _, r := range []struct {
		name    string
		measure rowMeasurer
	}{
		{"bingo", l.besideRelease("Default bingo, "+sheets, 2.5, l.bingo(l.small))},
		{"barcode", l.besideRelease("With `--barcode`", 4, l.bingo(l.small, "--barcode"))},
		{"books", l.besideRelease("Books of six games", 2.5, l.bingo(l.small/booksOf, "--games", strconv.Itoa(booksOf)))},
		{"sra3", l.besideRelease("Four series on SRA3", 2, l.bingo(l.small, "--paper", "SRA3", "--series-per-sheet", "4"))},
		{"75", l.besideDefaultSheet("A page of six 75-ball cards", american)},
		{"bold", l.besideDefaultSheet("A sheet in `--style bold`", l.bingo(l.small, "--style", "bold"))},
		{"sweep", l.besideRelease("Default sweep of 1,500 levels", 1.5, l.producer("levels", "--range", "1-1500"))},
		{"wordsearch", l.besideRelease("2,000 word searches with their book", 1.3, wordSearches)},
		{"size", l.measurePDFSize},
		{"growth", l.measureGrowth},
	} {
		if len(names) > 0 && !slices.Contains(names, r.name) {
			continue
		}
		measured, err := r.measure(ctx)
		if err != nil {
			return fmt.Errorf("row %s: %w", r.name, err)
		}
		measured.print(w)
	}
	return nil
}

// besideRelease measures how many times as fast a command is as in the last release.
func (l lab) besideRelease(measure string, target float64, current command) rowMeasurer {
	return func(ctx context.Context) (row, error) {
		dir, err := rig.BuildRelease()
		if err != nil {
			return row{}, err
		}
		released, data := command{filepath.Join(dir, "bin", "producer"), current.args}, sameData{}
		then, now, err := l.placeInTurn(ctx, released, current, func() error { return data.check(l.orderDir()) })
		ratio := then.cpu.Seconds() / now.cpu.Seconds()
		return row{
			measure, textf("%v × as fast as %.7s", target, rig.ReleaseCommit),
			textf("%.2f × (%.2f s against %.2f s)", ratio, now.cpu.Seconds(), then.cpu.Seconds()), ratio >= target,
		}, err
	}
}

// fastPathLimit is the most that another page may cost, in default sheets. Pages that
// pass through a compressor cost more than this.
const fastPathLimit = 2.0

// besideDefaultSheet measures paper that the release lacks. The command must print as
// many pages as the usual order.
func (l lab) besideDefaultSheet(measure string, other command) rowMeasurer {
	return func(ctx context.Context) (row, error) {
		usual, took, err := l.placeInTurn(ctx, l.bingo(l.small), other, nil)
		ratio := took.cpu.Seconds() / usual.cpu.Seconds()
		return row{
			measure, textf("at most %v × a default sheet", fastPathLimit),
			textf("%.2f × (%.1f µs against %.1f µs)", ratio, took.microsecondsEach(l.small), usual.microsecondsEach(l.small)), ratio <= fastPathLimit,
		}, err
	}
}

func (l lab) measurePDFSize(ctx context.Context) (row, error) {
	if _, err := l.place(ctx, l.bingo(l.small)); err != nil {
		return row{}, err
	}
	manifest, err := readManifest(l.orderDir())
	var size float64
	for _, file := range manifest.Files {
		if filepath.Ext(file.Path) == ".pdf" {
			size += float64(file.Bytes) / float64(l.small)
		}
	}
	return row{"PDF size", "at most 1,100 bytes a default sheet", textf("%.0f bytes", size), size <= 1100}, err
}

func (l lab) measureGrowth(ctx context.Context) (row, error) {
	small, large, err := l.placeInTurn(ctx, l.bingo(l.small), l.bingo(l.large), nil)
	cpu, wall := large.cpu.Seconds()/small.cpu.Seconds(), large.wall.Seconds()/small.wall.Seconds()
	return row{
		textf("%d series against %d", l.large, l.small), "at most 11 × the time, and 300 MiB",
		textf("%.1f × (%.1f s; by the clock %.1f × and %.1f s), %.0f MiB", cpu, large.cpu.Seconds(), wall, large.wall.Seconds(), large.peakMiB),
		cpu <= 11 && large.peakMiB <= 300,
	}, err
}
