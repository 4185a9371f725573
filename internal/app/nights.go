package app

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/internal/kinds/bingo/night"
	"github.com/tirada/tirada/internal/paging"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// Nights runs the game nights of a store. What it holds in memory only saves reading, so
// several processes may serve one night. It is safe for concurrent use.
type Nights struct {
	log night.Log

	held   lruCache[jobs.Name, *night.Night]
	tables lruCache[jobs.Name, *night.Table]
	// These bound the cards that are being read, besides those that are held.
	readingTable, checking *semaphore.Weighted

	current   *recentCache[jobs.Name, *night.Night]
	standings *recentCache[*night.Night, *night.Standing]
	list      *recentCache[struct{}, []night.Summary]
}

const (
	// nightAge is how long one look at storage serves every board of a night.
	nightAge = 250 * time.Millisecond

	heldNights = 32
	heldCards  = 4 * night.MaxCards
	// checksAtOnce is for all nights together.
	checksAtOnce = 4

	nightsOnAPage = 25
)

// NewNights returns the nights of a store, which also has their orders.
func NewNights(s store.Store) *Nights {
	ns := &Nights{log: night.Log{Store: s}, readingTable: semaphore.NewWeighted(1), checking: semaphore.NewWeighted(checksAtOnce)}
	ns.held.limit, ns.held.weigh = heldNights, func(*night.Night) int { return 1 }
	// A small table counts for more than it has, or there could be very many.
	ns.tables.limit, ns.tables.weigh = heldCards, func(t *night.Table) int { return max(t.Len(), heldCards/heldNights) }
	ns.current = newRecentCache(nightAge, ns.read)
	ns.standings = newRecentCache(progressAge, ns.findStanding)
	ns.list = newRecentCache(progressAge, func(ctx context.Context, _ struct{}) ([]night.Summary, error) { return ns.log.List(ctx) })
	return ns
}

// Open begins a night.
func (ns *Nights) Open(ctx context.Context, request night.Request) (*night.Night, error) {
	n, err := ns.log.Open(ctx, request)
	if err == nil {
		ns.changed(n)
		ns.list.forget(struct{}{})
	}
	return n, err
}

// Get returns a night. What another process has just stored may take a moment to show.
func (ns *Nights) Get(ctx context.Context, name jobs.Name) (*night.Night, error) {
	return ns.current.get(ctx, name)
}

// GetSince is [Nights.Get] for someone who knows of an event, which another process may
// just have stored.
func (ns *Nights) GetSince(ctx context.Context, name jobs.Name, event int) (*night.Night, error) {
	n, err := ns.Get(ctx, name)
	if err != nil || len(n.Steps) >= event {
		return n, err
	}
	ns.current.forget(name)
	return ns.Get(ctx, name)
}

// Do is [night.Log.Do] for the night with a name.
func (ns *Nights) Do(ctx context.Context, name jobs.Name, after int, command night.Command) (n *night.Night, err error) {
	if n = ns.held.get(name); n == nil {
		if n, err = ns.Get(ctx, name); err != nil {
			return nil, err
		}
	}
	if _, readsCards := command.(night.CheckCard); readsCards {
		if err := ns.checking.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer ns.checking.Release(1)
	}
	if n, err = ns.log.Do(ctx, n, after, command); n != nil {
		ns.changed(n)
	}
	return n, err
}

func (ns *Nights) read(ctx context.Context, name jobs.Name) (n *night.Night, err error) {
	if n = ns.held.get(name); n == nil {
		n, err = ns.log.Load(ctx, name)
	} else {
		n, err = ns.log.Refresh(ctx, n)
	}
	if err == nil {
		ns.hold(n)
	}
	return n, err
}

// hold keeps a night, unless a quicker request has brought a later state of it.
func (ns *Nights) hold(n *night.Night) {
	ns.held.update(n.Name, func(old *night.Night) *night.Night {
		if old != nil && n.Precedes(old) {
			return old
		}
		return n
	})
}

// changed lets whoever changed a night see that at once.
func (ns *Nights) changed(n *night.Night) {
	ns.hold(n)
	ns.current.forget(n.Name)
}

// Standing returns the winners of a night that is in play, and how many cards are near.
func (ns *Nights) Standing(ctx context.Context, n *night.Night) (*night.Standing, error) {
	return ns.standings.get(ctx, n)
}

func (ns *Nights) findStanding(ctx context.Context, n *night.Night) (*night.Standing, error) {
	table, err := ns.table(ctx, n)
	if err != nil {
		return nil, err
	}
	return table.Standing(n), nil
}

func (ns *Nights) table(ctx context.Context, n *night.Night) (*night.Table, error) {
	if table := ns.tables.get(n.Name); table != nil && table.Serves(n) {
		return table, nil
	}
	if err := ns.readingTable.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer ns.readingTable.Release(1)
	// Whoever had the turn before may have read the same cards.
	if table := ns.tables.get(n.Name); table != nil && table.Serves(n) {
		return table, nil
	}
	table, err := ns.log.ReadTable(ctx, n)
	if err == nil {
		ns.tables.update(n.Name, func(*night.Table) *night.Table { return table })
	}
	return table, err
}

// A NightList is a page of the nights, newest first.
type NightList struct {
	Nights []night.Summary `json:"nights" nullable:"false"`
	Page   int             `json:"page"`
	Pages  int             `json:"pages"`
	Total  int             `json:"total"`
}

// List returns a page of the nights, from 1.
func (ns *Nights) List(ctx context.Context, page int) (NightList, error) {
	all, err := ns.list.get(ctx, struct{}{})
	if err != nil {
		return NightList{}, err
	}
	list := NightList{Page: max(page, 1), Pages: paging.Count(len(all), nightsOnAPage), Total: len(all)}
	list.Nights, err = ns.log.WithEnds(ctx, paging.Cut(all, page, nightsOnAPage))
	return list, err
}
