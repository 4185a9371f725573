//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/tirada/tirada/pkg/engine"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// printBaseline prints times by the clock, and so depends on the number of cores.
func (l lab) printBaseline(ctx context.Context, w io.Writer) error {
	quick, err := l.measureQuick(ctx)
	if err != nil {
		return err
	}
	making, auditing, err := l.makeAndAudit(ctx, l.large)
	if err != nil {
		return err
	}
	fishing, sheets := quick.fishing/quick.baselineSeries, quick.sheets/quick.baselineSheets
	printTargets(w, row{
		"Fishing and numbering, one core", "75 × the baseline",
		textf("%.0f × (%.0f against %.0f series/s)", fishing, quick.fishing, quick.baselineSeries), fishing >= 75,
	}, row{
		textf("Whole command, %d sheets", l.small), "8 × the baseline",
		textf("%.1f × (%.0f against %.0f sheets/s)", sheets, quick.sheets, quick.baselineSheets), sheets >= 8,
	}, row{
		"One series, start to exit", "0.5 s",
		textf("%.2f s", quick.oneSeriesSeconds), quick.oneSeriesSeconds < 0.5,
	}, row{
		textf("`puzzle audit` of %d series", l.large), "the time to make them",
		textf("%.2f × (%.1f s)", auditing.wall.Seconds()/making.wall.Seconds(), auditing.wall.Seconds()), auditing.wall <= making.wall,
	})
	return nil
}

// quickFigures are medians. The rates are per second.
type quickFigures struct {
	baselineSeries, baselineSheets float64
	fishing, sheets                float64
	oneSeriesSeconds               float64
}

// measureQuick takes turns between the baseline and Tirada, so that a change in
// the machine's speed meets both.
func (l lab) measureQuick(ctx context.Context) (quickFigures, error) {
	var baselineSeries, baselineSheets, fishing, sheets, oneSeries []float64
	for range l.runs {
		printed, _, err := l.run(ctx, l.program("baseline"))
		if err != nil {
			return quickFigures{}, err
		}
		var baseline struct {
			Series float64 `json:"series_per_s"`
			Sheets float64 `json:"sheets_per_s"`
		}
		if err := json.Unmarshal(printed, &baseline); err != nil {
			return quickFigures{}, err
		}
		rate, err := fish(5 * l.small)
		if err != nil {
			return quickFigures{}, err
		}
		one, err := l.place(ctx, l.bingo(1))
		if err != nil {
			return quickFigures{}, err
		}
		usual, err := l.place(ctx, l.bingo(l.small))
		if err != nil {
			return quickFigures{}, err
		}
		baselineSeries, baselineSheets = append(baselineSeries, baseline.Series), append(baselineSheets, baseline.Sheets)
		fishing, sheets = append(fishing, rate), append(sheets, float64(l.small)/usual.wall.Seconds())
		oneSeries = append(oneSeries, one.wall.Seconds())
	}
	return quickFigures{median(baselineSeries), median(baselineSheets), median(fishing), median(sheets), median(oneSeries)}, nil
}

// fish returns the series per second of one goroutine. Like the baseline, it
// leaves out listing the layouts, which is done once.
func fish(count int) (float64, error) {
	fisher, err := bingo.NewFisher(bingo.Options{Rules: bingo.Spanish, Method: bingo.Exact}, engine.Seed("bench").Rand("bingo"))
	if err != nil {
		return 0, err
	}
	began := time.Now()
	for range count {
		fisher.Next()
	}
	return float64(count) / time.Since(began).Seconds(), nil
}

func (l lab) makeAndAudit(ctx context.Context, series int) (making, auditing cost, err error) {
	if making, err = l.place(ctx, l.bingo(series)); err == nil {
		_, auditing, err = l.run(ctx, l.program("puzzle"), "audit", l.orderDir())
	}
	return making, auditing, err
}

func (l lab) printHuge(ctx context.Context, w io.Writer, series int) error {
	making, auditing, err := l.makeAndAudit(ctx, series)
	if err != nil {
		return err
	}
	manifest, err := readManifest(l.orderDir())
	if err != nil {
		return err
	}
	fmt.Fprint(w, textf("\n%d series: %.0f s and %.0f MiB to make, %.0f s and %.0f MiB to audit; duplicates caught: %d.\n",
		series, making.wall.Seconds(), making.peakMiB, auditing.wall.Seconds(), auditing.peakMiB, manifest.Duplicates))
	return nil
}
