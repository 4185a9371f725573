package puzzlecmd

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/problem"
)

type exportCommand struct {
	OrderDir string       `arg:"" help:"The order's folder, OUT/ORDER, on disk or in S3."`
	For      app.Audience `required:"" placeholder:"press|hall|verifier|all" help:"Whom the files are for."`
	Output   string       `short:"o" required:"" placeholder:"DIR|FILE.zip" help:"A new or empty folder, or a new zip file."`
}

func (*exportCommand) Help() string {
	return `It compares every file that it reads with the order's checksums, overwrites nothing, and leaves no result unless it is whole.

	press     the PDFs and the packing list, with no card data and no seed
	hall      what claims and odds need, call sheets and a checking book
	verifier  cards.csv, with every card as it is printed
	all       all of those, and the order's inputs

Examples:

	puzzle export out/friday --for press -o friday.zip
	puzzle export s3://paper/orders/friday --for hall -o hall --s3-endpoint https://s3.example.com`
}

func (c *exportCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	if err := c.checkOutput(); err != nil {
		return problem.BadInput(err)
	}
	order, err := tirada.OpenOrder(ctx, c.OrderDir)
	if err != nil {
		return err
	}
	export, err := tirada.Export(ctx, order, c.For)
	if err != nil {
		return err
	}
	cli.Warn(ctx, export.Warnings)
	totals, err := export.Save(ctx, c.Output)
	if problem.IsBadInput(err) {
		return problem.In("output", err)
	} else if err != nil {
		return fmt.Errorf("%w; nothing was exported", err)
	}
	text := fmt.Sprintf("%s has %s of order %s, %s in all. The stored files match their checksums.\n",
		c.Output, phrase.CountedGrouped(totals.Files, "file"), order.Name(), humanize.Bytes(uint64(totals.Bytes)))
	if export.HasSeed {
		text += "Its order.json holds the seed, so keep it from players.\n"
	}
	_, err = fmt.Fprint(streams.Out, text)
	return err
}

// checkOutput refuses names that would become a folder which the user did not mean.
func (c *exportCommand) checkOutput() error {
	otherFormats := []string{".csv", ".pdf", ".xlsx", ".json", ".tar", ".gz", ".tgz", ".7z", ".rar"}
	if c.Output == "" || c.Output == "-" || strings.Contains(c.Output, "://") || slices.Contains(otherFormats, strings.ToLower(filepath.Ext(c.Output))) {
		return problem.Invalid("output", "an export is a folder or a zip file on this computer; give a name such as %s or %[1]s.zip", c.For)
	}
	return nil
}
