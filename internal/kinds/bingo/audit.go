package bingo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"sync"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/engine/bingo"
	"github.com/tirada/tirada/pkg/jobs"
)

// audit checks every card of the orders, and that none occurs twice among them.
// It keeps 8 bytes for each card, and a few batches at a time.
func audit(ctx context.Context, files []*orders.Order, report io.Writer) error {
	orders := make([]*storedOrder, len(files))
	for i := range files {
		var err error
		if orders[i], err = newStoredOrder(files[i]); err != nil {
			return err
		}
	}

	c, lines := newCensus(), lineOwners{}
	var fault error
	for batch := range surveys(ctx, orders) {
		c.add(batch)
		if fault = lines.claim(batch); fault == nil {
			fault = batch.err
		}
		if fault != nil {
			break
		}
	}
	// Only cards up to the fault were counted, so a repeat comes before it.
	if repeated := c.cards.repeated(); len(repeated) > 0 {
		return firstRepeat(ctx, orders, repeated)
	}
	if fault != nil {
		return fault
	}
	return c.write(report)
}

// surveys yields the survey of every batch in order, made on all cores.
func surveys(ctx context.Context, orders []*storedOrder) iter.Seq[*survey] {
	return func(yield func(*survey) bool) {
		var running sync.WaitGroup
		defer running.Wait()
		var ahead []chan *survey
		for _, order := range orders {
			for batch := 1; batch <= order.batches(); batch++ {
				result := make(chan *survey, 1)
				running.Go(func() { result <- surveyBatch(ctx, order, batch) })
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
		return fmt.Sprintf("card %d", r.card)
	}
	return fmt.Sprintf("card %d of order %s", r.card, r.order.order.Name)
}

// firstRepeat reads the orders again to name the first card that repeats
// another, so that a clean audit need not remember where each card was.
func firstRepeat(ctx context.Context, orders []*storedOrder, repeated map[setRank]bool) error {
	first := map[setRank]cardRef{}
	for batch := range surveys(ctx, orders) {
		for i, rank := range batch.cards {
			if !repeated[rank] {
				continue
			}
			earlier, seen := first[rank]
			if !seen {
				first[rank] = cardRef{batch.order, batch.firstCard + i}
				continue
			}
			cure := ""
			if earlier.order != batch.order && earlier.order.scope() != batch.order.scope() {
				cure = "; orders keep clear of each other only if they share a --registry"
			}
			return batch.order.fault(batch.firstCard+i, "it repeats the 15 numbers of %s%s", earlier.from(batch.order), cure)
		}
		if batch.err != nil {
			return batch.err
		}
	}
	return errors.New("the files changed during the audit; run it again")
}

// A scope is the orders among which uniqueness was promised.
type scope struct {
	registry jobs.Name
	alone    *storedOrder
}

func (o *storedOrder) scope() scope {
	if o.order.Registry == "" {
		return scope{alone: o}
	}
	return scope{registry: o.order.Registry}
}

// lineOwners has the lines of the orders that promise to repeat none. Those
// orders are small.
type lineOwners map[scope]map[lineRank]cardRef

func (owners lineOwners) claim(batch *survey) error {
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
			return order.fault(card, "row %d repeats a line of %s, and the order promises --unique lines", i%bingo.Rows+1, earlier.from(order))
		}
		taken[line] = cardRef{order, card}
	}
	return nil
}
