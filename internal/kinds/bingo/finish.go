package bingo

import (
	"context"
	"fmt"
	"strings"

	"github.com/tirada/tirada/internal/phrase"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/sheets"
)

func (p *plan) Finish(ctx context.Context, batches []jobs.Batch) (jobs.Outcome, error) {
	if p.Proof {
		return jobs.Outcome{Summary: "This is a proof of the first sheet. Its cards are not for play, and no registry holds them."}, nil
	}
	packing := sheets.Packing{
		FileName:    func(file int) string { return jobs.BatchFile(file, "pdf") },
		Rules:       p.Rules,
		UniqueLines: p.Unique == uniqueLines,
		Registry:    string(p.order.Registry),
		Duplicates:  countDuplicates(batches),
	}
	list, err := p.printer.PackingList(ctx, packing)
	if err != nil {
		return jobs.Outcome{}, err
	}
	return jobs.Outcome{Files: map[string][]byte{PackingFile: list}, Summary: p.summary()}, nil
}

func countDuplicates(batches []jobs.Batch) (count int) {
	for _, batch := range batches {
		count += batch.Duplicates
	}
	return count
}

func (p *plan) summary() string {
	var b strings.Builder
	if p.Cards != 0 && p.Cards != p.run.Cards {
		fmt.Fprintf(&b, "Cards: %s, rounded up from %s to whole series of six. ", phrase.Grouped(p.run.Cards), phrase.Grouped(p.Cards))
	}
	if p.Games() > 1 {
		fmt.Fprintf(&b, "Books: %s, of %d games each. ", phrase.Grouped(p.run.Serials), p.Games())
	}
	// Serials stay as they are printed, without commas.
	whole := p.run.Whole()
	fmt.Fprintf(&b, "Serials: %d to %d. Sheets of %v: %s. See %s for what each file holds.",
		whole.Serials.First, whole.Serials.Last, p.Paper, phrase.Grouped(whole.Sheets.Len()), PackingFile)
	return b.String()
}
