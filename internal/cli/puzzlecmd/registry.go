package puzzlecmd

import (
	"cmp"
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/pkg/jobs"
)

type registryCommand struct {
	List    registryListCommand    `cmd:"" help:"Name the registries."`
	Check   registryCheckCommand   `cmd:"" help:"Compare a registry with its orders' files."`
	Rebuild registryRebuildCommand `cmd:"" help:"Restore what a registry has lost from its orders' files."`
}

func (*registryCommand) Help() string {
	return "Examples:\n\n\tpuzzle registry list out\n\tpuzzle registry check out hall\n\tpuzzle registry rebuild out hall"
}

type storeArgument struct {
	Out string `arg:"" help:"Where the orders are stored: a folder or s3://bucket/prefix."`
}

type registryArguments struct {
	storeArgument
	Name jobs.Name `arg:"" help:"The registry."`
}

type registryListCommand struct {
	storeArgument
	JSON bool `help:"Print an array with an object for each."`
}

func (*registryListCommand) Help() string { return "Example:\n\n\tpuzzle registry list out --json" }

func (c *registryListCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	summaries, err := tirada.Registries(ctx, c.Out)
	if err != nil {
		return err
	}
	if c.JSON {
		return cli.PrintJSON(streams.Out, summaries)
	}
	table := tabwriter.NewWriter(streams.Out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "REGISTRY\tKIND\tUNIQUE\tENTRIES\tHOLDS")
	for _, s := range summaries {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\n", s.Name, cmp.Or(s.Kind, "?"), cmp.Or(s.Uniqueness, "?"), phrase.Grouped(s.Entries), cmp.Or(s.Holds, "-"))
	}
	return table.Flush()
}

type registryCheckCommand struct{ registryArguments }

func (*registryCheckCommand) Help() string {
	return `It reads the whole log, and the data files of every order of the registry whose folder is in OUT. It writes nothing, and exits with 1 if an entry is lost or damaged, or if the log holds a card twice.

Example:

	puzzle registry check out hall`
}

func (c *registryCheckCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	report, err := tirada.CheckRegistry(ctx, c.Out, c.Name)
	if err != nil {
		return err
	}
	return printReport(ctx, streams, report)
}

type registryRebuildCommand struct {
	registryArguments
	AcceptLoss bool `env:"-" help:"Give up the entries that cannot be restored, so that the registry takes orders again. Their cards may then repeat."`
}

func (*registryRebuildCommand) Help() string {
	return `First put back the folders of any orders that were moved away. It only adds files, so it is safe to interrupt and to repeat. It exits with 1 and names whatever it cannot restore.

Example:

	puzzle registry rebuild out hall`
}

func (c *registryRebuildCommand) Run(ctx context.Context, streams cli.Streams, tirada app.App) error {
	policy := registry.KeepRefusing
	if c.AcceptLoss {
		policy = registry.AcceptLoss
	}
	report, err := tirada.RebuildRegistry(ctx, c.Out, c.Name, policy)
	if err != nil {
		return err
	}
	fmt.Fprintf(streams.Out, "Entries restored: %s. Given up: %s.\n", phrase.Grouped(report.Restored), phrase.Grouped(report.GivenUp))
	if report.NumbersRestored > 0 {
		fmt.Fprintf(streams.Out, "Recorded the serials and card numbers of %s.\n", phrase.CountedGrouped(report.NumbersRestored, "order"))
	}
	return printReport(ctx, streams, report)
}

// printReport returns the report's faults as an error.
func printReport(ctx context.Context, streams cli.Streams, report registry.Report) error {
	cli.Warn(ctx, report.Warnings)
	fmt.Fprintf(streams.Out, "Registry %s. Orders: %s. Entries: %s. Data files compared: %s.\n",
		report.Name, phrase.Grouped(report.Orders), phrase.Grouped(report.Entries), phrase.Grouped(report.Compared))
	if len(report.Faults) > 0 {
		return joinFaults(report.Faults, nil)
	}
	_, err := fmt.Fprintln(streams.Out, "No fault found.")
	return err
}
