package bingo

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render"
)

// orderCommand is "producer bingo".
type orderCommand struct {
	Series   int          `required:"" placeholder:"N" help:"Number of series of six cards, or of books. Up to 10,000,000 series."`
	Rules    string       `default:"spanish" help:"Card layouts: spanish, or uk for UK, Australian, Italian and Indian paper."`
	Method   bingo.Method `default:"exact" enum:"exact,pool" help:"How layouts are fished: exact (all equally likely) or pool (the traditional search)."`
	Pool     *int         `placeholder:"30" help:"With --method pool: layouts in a pool, 6 to 100 (from 12 under UK rules)."`
	PerCatch *int         `placeholder:"2" help:"With --method pool: most series kept from one pool."`
	Unique   uniqueness   `default:"cards" enum:"cards,lines" help:"What never repeats: cards, or lines too (up to 30,000 series)."`
	Registry jobs.Name    `placeholder:"NAME" help:"Repeat no card of any other order in this registry."`
	Batch    int          `default:"1000" help:"Series per PDF, up to 20,000. Rounded down to whole books."`
	Proof    bool         `help:"Print only the first sheet, marked as a proof. Uses up no cards and not the order's name."`

	Press pressFlags `embed:"" group:"Press"`
	Look  lookFlags  `embed:"" group:"Look"`
}

func (*orderCommand) Help() string {
	return `A series is six cards that hold 1 to 90 once each. No card repeats in an order, or among the orders of a registry.

Examples:

	producer bingo --series 10000
	producer bingo --series 500 --games 6 --rules uk --title "Friday Night" --proof
	producer bingo --series 6000 --paper SRA3 --series-per-sheet 4 --cut-and-stack --registry hall`
}

func (c *orderCommand) Draft(context.Context) (jobs.Draft, error) {
	p := parameters{Series: c.Series, Batch: c.Batch, Unique: c.Unique}
	var err error
	if p.Options, err = c.options(); err != nil {
		return jobs.Draft{}, err
	}
	if p.Design, err = c.design(); err != nil {
		return jobs.Draft{}, err
	}
	if c.Proof && c.Registry != "" {
		// A proof joins no registry, but should fail wherever its order would.
		if err := c.Registry.Validate(); err != nil {
			return jobs.Draft{}, fmt.Errorf("--registry: %w", err)
		}
	}
	draft := jobs.Draft{Registry: c.Registry}
	if draft.Parameters, err = json.Marshal(p); err != nil {
		return jobs.Draft{}, err
	}
	var logo []byte
	if c.Look.Logo != "" {
		if logo, err = userfile.Read(userfile.Disk, c.Look.Logo, render.MaxLogoBytes); err != nil {
			return jobs.Draft{}, fmt.Errorf("--logo: %w", err)
		}
		draft.Inputs = jobs.Inputs{logoInput: logo}
	}
	if c.Proof {
		// Each change of the design gets a name of its own, so that a customer
		// can ask for proof after proof.
		draft.Registry = ""
		draft.NameSuffix = "-proof-" + string(jobs.DigestOf(append(logo, draft.Parameters...))[:6])
	}
	return draft, nil
}

func (c *orderCommand) options() (bingo.Options, error) {
	options := bingo.Options{Rules: bingo.Rules(strings.ToLower(c.Rules)), Method: c.Method}
	switch {
	case c.Method == bingo.Pool:
		options.Pool, options.PerCatch = *cmp.Or(c.Pool, new(30)), *cmp.Or(c.PerCatch, new(2))
	case c.Pool != nil || c.PerCatch != nil:
		return options, errors.New("--pool and --per-catch belong to the other method; add --method pool")
	}
	return options, nil
}
