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
		return jobs.Outcome{Summary: p.proofSummary() + p.proofNumbers()}, nil
	}
	if p.DataOnly {
		return jobs.Outcome{Summary: p.sourceSummary() + fmt.Sprintf("Card numbers: %d to %d. Nothing is printed.", p.numbers().First, p.numbers().Last)}, nil
	}
	packing := sheets.Packing{
		ReissueOf:    p.reissueOf(),
		ImportedFrom: p.importedFrom(),
		FileName:     func(file int) string { return jobs.BatchFile(file, "pdf") },
		Rules:        p.Rules,
		UniqueLines:  p.Unique == uniqueLines,
		Registry:     string(p.order.Registry),
		Duplicates:   countDuplicates(batches),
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
	b.WriteString(p.sourceSummary())
	if p.Cards != 0 && p.Cards != p.run.Cards {
		fmt.Fprintf(&b, "Cards: %s, rounded up from %s to whole series of six. ", phrase.Grouped(p.run.Cards), phrase.Grouped(p.Cards))
	}
	if p.Games() > 1 {
		fmt.Fprintf(&b, "Books: %s, of %d games each. ", phrase.Grouped(p.run.Serials), p.Games())
	}
	// Numbers stay as they are printed, without commas.
	if p.Continues || p.Supplied() {
		fmt.Fprintf(&b, "Card numbers: %d to %d. ", p.numbers().First, p.numbers().Last)
	}
	whole := p.run.Whole()
	fmt.Fprintf(&b, "Serials: %d to %d. Sheets of %v: %s. See %s for what each file holds.",
		whole.Serials.First, whole.Serials.Last, p.Paper, phrase.Grouped(whole.Sheets.Len()), PackingFile)
	return b.String()
}

// sourceSummary is a line that says where supplied cards come from.
func (p *plan) sourceSummary() string {
	switch cards := phrase.CountedGrouped(p.cardCount(), "card"); {
	case p.Reissue != nil:
		return fmt.Sprintf("This is a reissue of order %s: the same %s, with the same numbers and check codes. Put only one of the two in play.\n", p.Reissue.Order, cards)
	case p.Perm != nil:
		return fmt.Sprintf("From the perm %s: %s of %d balls.\n", p.Perm.Name, cards, p.Variant())
	default:
		return ""
	}
}

// proofNumbers says where a proof differs from its order, beyond its cards.
func (p *plan) proofNumbers() (text string) {
	if p.Perm != nil || p.Reissue != nil {
		text = fmt.Sprintf("\nIts cards are samples, and not those of %s.", p.sourceName())
	}
	if p.Continues {
		text += fmt.Sprintf("\nIt begins at serial %d and card %d, and reserves no numbers. The real order will continue those of its registry.", p.FirstSerial, p.csv.printed(1))
	}
	return text
}
