package bingo

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

// reprintCommand is "puzzle reprint".
type reprintCommand struct {
	OrderDir string `arg:"" help:"The order's folder, OUT/ORDER."`
	Sheets   string `placeholder:"120-140" help:"Sheets to print again, counted through the whole order, such as 7,120-140."`
	Serials  string `placeholder:"5001-5010" help:"Print the sheets that carry these series or books, by their printed serials."`
	Output   string `short:"o" required:"" type:"path" placeholder:"FILE" help:"The PDF to write."`
}

func (*reprintCommand) Help() string {
	return `Prints sheets again from the stored cards, exactly as they were. Destroy the spoiled ones, or their cards exist twice.

Examples:

	puzzle reprint out/friday --sheets 120-140 -o again.pdf
	puzzle reprint out/friday --serials 5001,5007 -o again.pdf`
}

func (c *reprintCommand) Run(ctx context.Context, console cli.Console, open orders.Opener) error {
	order, err := openLive(ctx, open, c.OrderDir)
	if err != nil {
		return err
	}
	chosen, err := c.choose(&order.run)
	if err == nil {
		err = c.checkOutput()
	}
	if err != nil {
		return problem.BadInput(err)
	}
	file, err := order.reprint(ctx, chosen)
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Output, file, 0o666); err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	_, err = fmt.Fprintf(console.Out, "%s has %s of order %s.\n", c.Output, phrase.Counted(len(chosen), "sheet"), order.order.Name)
	return err
}

// choose returns the sheets that were asked for, in order and each once.
func (c *reprintCommand) choose(run *sheets.Run) ([]int, error) {
	whole, most := run.Whole(), max(maxBatch/run.SeriesPerSheet, run.File(1).Sheets.Len())
	flag, list, within := "--sheets", c.Sheets, whole.Sheets
	sheetsOf := func(sheet int) sheets.Range { return sheets.Range{First: sheet, Last: sheet} }
	switch {
	case (c.Sheets == "") == (c.Serials == ""):
		return nil, errors.New("say what to print again with either --sheets or --serials, such as --sheets 120-140")
	case c.Serials != "":
		flag, list, within, sheetsOf = "--serials", c.Serials, whole.Serials, run.SheetsOf
	}
	ranges, err := parseRanges(list, within)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	chosen := map[int]bool{}
	for _, r := range ranges {
		for number := range r.All() {
			for sheet := range sheetsOf(number).All() {
				chosen[sheet] = true
			}
			if len(chosen) > most {
				return nil, fmt.Errorf("%s: one reprint holds up to %d sheets of this order; ask for them in parts", flag, most)
			}
		}
	}
	return slices.Sorted(maps.Keys(chosen)), nil
}

// checkOutput keeps a reprint from replacing or posing as a file of an order.
func (c *reprintCommand) checkOutput() error {
	folder, name := filepath.Split(c.Output)
	if info, err := os.Stat(filepath.Clean(folder)); err != nil || !info.IsDir() {
		return fmt.Errorf("--output: there is no folder %s; create it first", folder)
	}
	if info, err := os.Stat(c.Output); err == nil && info.IsDir() {
		return fmt.Errorf("--output: %s is a folder; name a file, such as again.pdf", c.Output)
	}
	isBatch, _ := filepath.Match("batch-*", name) // the pattern is valid
	isOrders := isBatch || name == packingFile || name == jobs.OrderFile || name == jobs.ManifestFile
	if _, err := os.Stat(filepath.Join(folder, jobs.OrderFile)); err == nil && isOrders {
		return fmt.Errorf("--output: the name %s belongs to the order in that folder; use another, such as again.pdf", name)
	}
	return nil
}

// reprint reads each batch once, since the sheets are in order.
func (o *storedOrder) reprint(ctx context.Context, chosen []int) ([]byte, error) {
	inputs, err := o.files.ReadInputs(ctx)
	if err != nil {
		return nil, err
	}
	printer, err := o.newPrinter(inputs)
	if err != nil {
		return nil, err
	}
	var index int
	var batch []sheets.Series
	return printer.Print(ctx, slices.Values(chosen), func(number int) (sheets.Series, error) {
		if o.batchOf(number) != index {
			index = o.batchOf(number)
			if batch, err = o.readBatch(ctx, index); err != nil {
				return sheets.Series{}, err
			}
		}
		return batch[number-o.seriesIn(index).First], nil
	})
}
