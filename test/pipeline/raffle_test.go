package pipeline

import (
	"context"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/kinds"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// This file is a whole kind: raffle tickets, whose numbers never repeat.

var raffleApp = app.App{Kinds: kinds.List{kinds.Define[raffleOptions](auditRaffles)}}

// raffleOptions are also the stored parameters.
type raffleOptions struct {
	Tickets int `name:"tickets" json:"tickets" help:"Number of tickets."`
	Batch   int `name:"batch" json:"batch" default:"10" help:"Tickets in a file."`
	// Below bounds the numbers, so a small one makes duplicates common.
	Below int `name:"below" json:"below" default:"1000000000" help:"Every number is below this."`
}

func (*raffleOptions) Kind() jobs.Kind         { return raffle{} }
func (*raffleOptions) Limits() []options.Limit { return nil }

func (o *raffleOptions) Draft(context.Context, fs.FS) (jobs.Draft, problem.Warnings, error) {
	draft, err := options.NewDraft(o)
	return draft, nil, err
}

type raffle struct{}

func (raffle) Name() jobs.KindName { return "raffle" }
func (raffle) Engine() int         { return 1 }

func (raffle) Plan(order jobs.Order, inputs jobs.Inputs) (jobs.Plan, error) {
	parameters, err := jobs.Parameters[raffleOptions](order)
	if err == nil && min(parameters.Tickets, parameters.Batch, parameters.Below) < 1 {
		err = fmt.Errorf("%+v has a number below 1", parameters)
	}
	return rafflePlan{parameters, order, inputs["poster"]}, err
}

type rafflePlan struct {
	raffleOptions
	order  jobs.Order
	poster []byte
}

func (p rafflePlan) Shape() jobs.Shape {
	return jobs.Shape{
		Sizes: jobs.Split(p.Tickets, p.Batch), Unit: "tickets", DataExtension: "csv", Uniqueness: "numbers",
		PrintsBatches: true, FinalFiles: []string{"totals.txt"},
	}
}

func (p rafflePlan) Make(_ context.Context, place jobs.Place) ([]jobs.Item, error) {
	random := p.order.Seed.Rand("raffle", place.Batch, place.TopUp)
	tickets := make([]jobs.Item, p.Batch)
	for i := range tickets {
		tickets[i] = jobs.Item(strconv.Itoa(random.IntN(p.Below)))
	}
	return tickets, nil
}

func (p rafflePlan) Check(_ jobs.Place, tickets []jobs.Item) ([][]jobs.Key, error) {
	keys := make([][]jobs.Key, len(tickets))
	for i, ticket := range tickets {
		number, err := strconv.Atoi(string(ticket))
		if err != nil || number < 0 || number >= p.Below {
			return nil, fmt.Errorf("%q is no ticket", ticket)
		}
		keys[i] = []jobs.Key{jobs.Key(number)}
	}
	return keys, nil
}

func (p rafflePlan) Encode(batch jobs.Batch) (file []byte, _ error) {
	for i, ticket := range batch.Items {
		file = fmt.Appendf(file, "%d,%s\n", batch.First+i, ticket)
	}
	return file, nil
}

// Render makes only what the collector checks of a PDF.
func (p rafflePlan) Render(_ context.Context, batch jobs.Batch) ([]byte, error) {
	return fmt.Appendf(nil, "%%PDF-1.3\n%s\n%s\n%%%%EOF\n", p.poster, batch.Items), nil
}

func (p rafflePlan) Finish(_ context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	totals := fmt.Sprintf("%d batches", len(batches))
	return jobs.Outcome{Files: map[string][]byte{"totals.txt": []byte(totals)}, Summary: totals}, nil
}

type raffleFindings struct{ tickets int }

func (raffleFindings) Kind() jobs.KindName { return raffle{}.Name() }

func auditRaffles(ctx context.Context, audited []*orders.Order, _ orders.Coverage) (found raffleFindings, _ error) {
	seen := map[string]bool{}
	for _, order := range audited {
		parameters, err := jobs.Parameters[raffleOptions](order.Order)
		if err != nil {
			return found, err
		}
		for serial, batch := 1, 1; serial <= parameters.Tickets; batch++ {
			file := jobs.BatchFile(batch, "csv")
			data, err := order.Read(ctx, file)
			if err != nil {
				return found, err
			}
			for row := range strings.Lines(string(data)) {
				number, inPlace := strings.CutPrefix(row, fmt.Sprintf("%d,", serial))
				if !inPlace || seen[number] || serial > parameters.Tickets {
					return found, fmt.Errorf("%s: ticket %d is repeated or out of place", order.Locate(file), serial)
				}
				seen[number] = true
				serial++
			}
		}
	}
	return raffleFindings{len(seen)}, nil
}
