package bingo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
)

// Audit checks every card of the orders, and that none occurs twice among them
// but in a declared reissue. Unless it covers only the data, it compares every page with the cards too. It
// keeps 8 bytes for each card, and a few batches at a time. The error is the first
// fault in the data or, if there is none, on paper.
func Audit(ctx context.Context, files []*orders.Order, coverage orders.Coverage) (Findings, error) {
	byGame := map[bingo.Variant][]*storedOrder{}
	for _, f := range files {
		order, err := newStoredOrder(f)
		if err != nil {
			return nil, err
		}
		byGame[order.Variant()] = append(byGame[order.Variant()], order)
	}
	var all Findings
	for _, variant := range slices.Sorted(maps.Keys(byGame)) {
		found, err := auditGame(ctx, byGame[variant], coverage)
		if err != nil {
			return nil, err
		}
		all = append(all, found)
	}
	return all, nil
}

// auditGame audits orders of one game. Those of different games share no card.
func auditGame(ctx context.Context, audited []*storedOrder, coverage orders.Coverage) (GameFindings, error) {
	totals, lines := newTotals(audited[0].Variant()), lineOwners{}
	models := findModels(audited)
	var fault, paperFault error
	for batch := range checkedBatches(ctx, audited, coverage) {
		if models[batch.order] != nil {
			batch = &checkedBatch{order: batch.order, err: batch.err, sheets: batch.sheets, paperErr: batch.paperErr}
		}
		totals.add(batch)
		paperFault = cmp.Or(paperFault, batch.paperErr)
		if fault = lines.add(batch); fault == nil {
			fault = batch.err
		}
		if fault != nil {
			break
		}
	}
	// Only cards up to the fault were counted, so a repeat comes before it.
	if repeated := totals.cards.repeated(); len(repeated) > 0 {
		return GameFindings{}, firstRepeat(ctx, slices.DeleteFunc(slices.Clone(audited), func(o *storedOrder) bool { return models[o] != nil }), repeated)
	}
	findings := totals.findings()
	for i := 0; fault == nil && i < len(audited); i++ {
		if order := audited[i]; order.Supplied() {
			fault = order.auditSource(ctx, models[order])
			findings.Origins = append(findings.Origins, order.origin(models[order]))
		}
	}
	fault = cmp.Or(fault, paperFault)
	for i := 0; fault == nil && coverage != orders.DataOnly && i < len(audited); i++ {
		if !audited[i].DataOnly {
			fault = audited[i].auditPacking(ctx)
		}
	}
	if fault != nil {
		return GameFindings{}, fault
	}
	return findings, nil
}

// checkedBatches yields every batch in order, checked on all cores.
func checkedBatches(ctx context.Context, audited []*storedOrder, coverage orders.Coverage) iter.Seq[*checkedBatch] {
	return func(yield func(*checkedBatch) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		var ahead []chan *checkedBatch
		for _, order := range audited {
			for batch := 1; batch <= order.batches(); batch++ {
				result := make(chan *checkedBatch, 1)
				running.Go(func() { result <- checkBatch(ctx, order, batch, coverage) })
				if ahead = append(ahead, result); len(ahead) > 2*runtime.GOMAXPROCS(0) {
					if !yield(<-ahead[0]) {
						return
					}
					ahead = ahead[1:]
				}
			}
		}
		for _, result := range ahead {
			if !yield(<-result) {
				return
			}
		}
	}
}

// A cardRef is a card of one of the audited orders.
type cardRef struct {
	order *storedOrder
	card  int
}

// from names the card for a message about a card of the given order.
func (r cardRef) from(order *storedOrder) string {
	if r.order == order {
		return fmt.Sprintf("card %d", order.csv.printed(r.card))
	}
	return fmt.Sprintf("card %d of order %s", r.order.csv.printed(r.card), r.order.order.Name)
}

// firstRepeat reads the orders again to name the first card that repeats
// another, so that a clean audit need not remember where each card was.
func firstRepeat(ctx context.Context, audited []*storedOrder, repeated map[setRank]bool) error {
	first := map[setRank]cardRef{}
	for batch := range checkedBatches(ctx, audited, orders.DataOnly) {
		for i, rank := range batch.cards {
			if !repeated[rank] {
				continue
			}
			earlier, seen := first[rank]
			if !seen {
				first[rank] = cardRef{batch.order, batch.firstCard + i}
				continue
			}
			const repeats = "it repeats the %d numbers of %s"
			numbers := batch.order.Variant().Numbers()
			if earlier.order.scope() != batch.order.scope() {
				return batch.order.fault(batch.firstCard+i, repeats+"; orders keep clear of each other only if they share a {registry}", numbers, earlier.from(batch.order))
			}
			return batch.order.fault(batch.firstCard+i, repeats, numbers, earlier.from(batch.order))
		}
		if batch.err != nil {
			return batch.err
		}
	}
	return errors.New("the files changed during the audit; run it again")
}

// lineOwners has the lines of the orders that promise to repeat none. Those
// orders are small.
type lineOwners map[scope]map[lineRank]cardRef

func (owners lineOwners) add(batch *checkedBatch) error {
	order := batch.order
	if order.Unique != uniqueLines {
		return nil
	}
	if owners[order.scope()] == nil {
		owners[order.scope()] = map[lineRank]cardRef{}
	}
	taken := owners[order.scope()]
	for i, line := range batch.lines {
		card := batch.firstCard + i/bingo.Rows
		if earlier, seen := taken[line]; seen {
			return order.fault(card, "row %d repeats a line of %s, and the order promises {unique} lines", i%bingo.Rows+1, earlier.from(order))
		}
		taken[line] = cardRef{order, card}
	}
	return nil
}
