//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"strings"
)

// paperFigures are the medians of two orders' CPU time, in seconds.
type paperFigures struct{ faces, sheets float64 }

// measurePaper takes turns between American paper and the default sheet.
func (l lab) measurePaper(ctx context.Context, runs int) (paperFigures, error) {
	orders := [...]string{"--balls 75 --cards 9000 --games 10 --on 6 --paper Letter", "--series 30000"}
	var seconds [len(orders)][]float64
	for range runs {
		for i, order := range orders {
			if err := l.clear(); err != nil {
				return paperFigures{}, err
			}
			_, took, err := l.run(ctx, "producer", append([]string{"bingo", "--out", l.out()}, strings.Fields(order)...)...)
			if err != nil {
				return paperFigures{}, err
			}
			seconds[i] = append(seconds[i], took.cpu.Seconds())
		}
	}
	return paperFigures{median(seconds[0]), median(seconds[1])}, nil
}

func printPaper(w io.Writer, f paperFigures) {
	fmt.Fprintf(w, "90,000 faces 6-on take %.2f × the CPU time of 30,000 default sheets (%.2f s and %.2f s); the target is 1.\n\n",
		f.faces/f.sheets, f.faces, f.sheets)
}
