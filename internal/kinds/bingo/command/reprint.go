package command

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/kinds/bingo"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/jobs"
)

// reprintCommand is "puzzle reprint".
type reprintCommand struct {
	OrderDir string   `arg:"" help:"The order's folder, OUT/ORDER."`
	Sheets   []string `sep:"none" placeholder:"120-140" help:"Sheets to print again, counted through the whole order, such as 7,120-140."`
	Serials  []string `sep:"none" placeholder:"5001-5010" help:"Print the sheets that carry these series or books, by their printed serials."`
	Output   string   `short:"o" required:"" type:"path" placeholder:"FILE" help:"The PDF to write. It replaces a file of that name."`
}

func (*reprintCommand) Help() string {
	return `Give --sheets or --serials. Destroy the spoiled ones, or their cards exist twice.

Examples:

	puzzle reprint out/friday --sheets 120-140 -o again.pdf
	puzzle reprint out/friday --serials 5001,5007 -o again.pdf`
}

func (c *reprintCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	if err := c.checkOutput(); err != nil {
		return problem.BadInput(err)
	}
	reprint, err := order.Reprint(ctx, bingo.Selection{Sheets: strings.Join(c.Sheets, ","), Serials: strings.Join(c.Serials, ",")})
	if err != nil {
		return err
	}
	if err := os.WriteFile(c.Output, reprint.PDF, 0o666); err != nil {
		return fmt.Errorf("--output: %w", err)
	}
	_, err = fmt.Fprintf(streams.Out, "%s has %s of order %s.\n", c.Output, phrase.Counted(len(reprint.Sheets), "sheet"), order.Name())
	return err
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
	// On macOS and Windows, Packing.pdf is packing.pdf.
	lower := strings.ToLower(name)
	isBatch, _ := filepath.Match("batch-*", lower) // the pattern is valid
	isOrders := isBatch || lower == bingo.PackingFile || lower == jobs.OrderFile || lower == jobs.ManifestFile
	if _, err := os.Stat(filepath.Join(folder, jobs.OrderFile)); err == nil && isOrders {
		return fmt.Errorf("--output: the name %s belongs to the order in that folder; use another, such as again.pdf", name)
	}
	return nil
}
