package puzzlecmd

import (
	"context"
	"fmt"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/storage/orders"
)

type auditCommand struct {
	Orders []string `arg:"" name:"order-dir" help:"Each order's folder, OUT/ORDER, on disk or in S3."`
	Quick  bool     `help:"Check the data and the checksums, and read no PDF or text of a book back."`

	kinds []cli.KindCommands
}

func (*auditCommand) Help() string {
	return `It checks every checksum, every rule, the numbering and the uniqueness, and reads every page back to compare it with the data, all with code that shares no logic with the generators. Several orders are also checked against each other. It exits with 1 if it finds a fault.

Examples:

	puzzle audit out/spring
	puzzle audit out/spring out/summer`
}

func (c *auditCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) (err error) {
	audited := make([]app.Order, len(c.Orders))
	for i, dir := range c.Orders {
		if audited[i], err = tirada.OpenOrder(ctx, dir); err != nil {
			return err
		}
	}
	coverage := orders.AllPages
	if c.Quick {
		coverage = orders.DataOnly
	}
	audit, err := tirada.Audit(ctx, coverage, audited...)
	for _, findings := range audit.Findings {
		for _, kind := range c.kinds {
			fmt.Fprint(streams.Out, kind.DescribeFindings(findings))
		}
	}
	if len(audit.Faults) > 0 {
		return joinFaults(audit.Faults, err)
	}
	if err == nil {
		_, err = fmt.Fprintf(streams.Out, "All %d files match their checksums. No fault found.\n", audit.Files)
	}
	return err
}
