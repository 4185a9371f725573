package registry

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// keepIdle is how long an index outlives its last order, if there is room for it.
// Loading one takes seconds.
const keepIdle = 10 * time.Minute

// A Pool lets the orders of one registry share its index.
type Pool struct {
	store, scanStore store.Store

	mu     sync.Mutex
	loaded map[store.Key]*poolEntry
}

type poolEntry struct {
	registry *Registry
	users    int
	expires  time.Time
}

// NewPool returns an empty pool over a store. It scans old orders through scanStore,
// which must be the same storage, but must not retry a [store.ErrUnusable]: an order
// that is archived or belongs to another user is left out, and holds nothing up.
func NewPool(s, scanStore store.Store) *Pool {
	return &Pool{store: s, scanStore: scanStore, loaded: map[store.Key]*poolEntry{}}
}

// Open returns the registry in which an order may admit batches: the named one, or
// with no name the order's own. It refuses one that has lost an entry. The caller
// releases it, with keep set if its index may be needed again soon.
func (p *Pool) Open(ctx context.Context, name jobs.Name, owner Owner) (_ *Registry, release func(keep bool), _ error) {
	r, release, err := p.refreshed(ctx, logOf(p.store, name, owner))
	if err != nil {
		return nil, nil, err
	}
	if err := r.WriteReceipt(ctx, owner, 0); err != nil {
		release(true)
		return nil, nil, err
	}
	return r, release, nil
}

func (p *Pool) refreshed(ctx context.Context, l log) (_ *Registry, release func(keep bool), _ error) {
	for {
		r, cached, release := p.acquire(l)
		err := r.refresh(ctx, p.scanStore)
		if err == nil {
			return r, release, nil
		}
		release(true)
		if !errors.Is(err, orders.ErrDamaged) {
			return nil, nil, err
		}
		// An index from before a rebuild need not match the log, so only a new one
		// can tell whether the log is damaged.
		if p.forget(r); !cached {
			return nil, nil, err
		}
	}
}

// forget leaves a registry to the orders that hold it.
func (p *Pool) forget(r *Registry) {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.loaded, func(_ store.Key, entry *poolEntry) bool { return entry.registry == r })
}

func (p *Pool) acquire(l log) (_ *Registry, cached bool, release func(keep bool)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	entry, cached := p.loaded[l.folder]
	if !cached {
		entry = &poolEntry{registry: newRegistry(l)}
		p.loaded[l.folder] = entry
	}
	entry.users++
	return entry.registry, cached, func(keep bool) {
		p.mu.Lock()
		defer p.mu.Unlock()
		entry.users--
		entry.expires = time.Now().Add(keepIdle)
		if !keep && entry.users == 0 && p.loaded[l.folder] == entry {
			delete(p.loaded, l.folder)
		}
	}
}

// Trim drops the indexes that have been idle for long, and then the least recently
// used until the idle ones fit in room. It returns the bytes of those in use and idle.
func (p *Pool) Trim(room int64) (inUse, idle int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	latestFirst := slices.SortedFunc(maps.Values(p.loaded), func(a, b *poolEntry) int { return b.expires.Compare(a.expires) })
	for _, entry := range latestFirst {
		switch bytes := entry.registry.memoryBytes.Load(); {
		case entry.users > 0:
			inUse += bytes
		case idle+bytes <= room && time.Now().Before(entry.expires):
			idle += bytes
		default:
			delete(p.loaded, entry.registry.folder)
		}
	}
	return inUse, idle
}
