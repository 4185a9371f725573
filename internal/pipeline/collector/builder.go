package collector

import (
	"context"
	"sync/atomic"

	"github.com/rs/zerolog"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/pipeline/catalogue"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/pkg/jobs"
)

// A builder takes an order from what storage has of it to its manifest.
type builder struct {
	runner     *orderRunner
	owner      registry.Owner
	plan       catalogue.Plan
	shape      jobs.Shape
	registry   *registry.Registry
	folder     *orderFolder
	dispatcher *dispatcher
	admitter   *admitter
	memory     *memoryBudget
	transfers  transferLimit
	// itemBytes counts the items of every batch that has been stored or checked.
	itemBytes atomic.Int64
}

// build stores whatever a runner's order still lacks, and returns its final progress.
func build(ctx context.Context, r *orderRunner) (orders.Progress, error) {
	l := r.leader
	stored, err := orders.Open(ctx, l.retryStore, store.Key(r.name))
	if err != nil {
		return orders.Progress{}, err
	}
	owner, err := registry.OwnerOf(stored.Order)
	if err != nil {
		return orders.Progress{}, err
	}
	plan, freePlan, err := r.loadPlan(ctx, stored)
	if err != nil {
		return orders.Progress{}, err
	}
	defer freePlan()
	var folder *orderFolder
	var opening errgroup.Group
	opening.Go(func() (err error) {
		folder, err = openOrderFolder(ctx, l.retryStore, stored)
		return err
	})
	reg, release, err := l.registries.Open(ctx, stored.Registry, owner)
	folderErr := opening.Wait()
	if err != nil {
		return orders.Progress{}, err
	}
	// An order's own registry is needed again only if the build is cut short.
	defer func() { release(stored.Registry != "" || ctx.Err() != nil) }()
	if folderErr != nil {
		return orders.Progress{}, folderErr
	}

	b := &builder{
		runner: r, owner: owner, plan: plan, shape: plan.Shape(), registry: reg, folder: folder,
		memory: l.memory, transfers: newTransferLimit(l.transfers),
	}
	b.dispatcher = &dispatcher{runner: r, order: stored, fingerprint: owner.Fingerprint, transfers: b.transfers}
	b.admitter = &admitter{order: stored.Order, owner: owner, plan: plan, registry: reg, dispatcher: b.dispatcher}
	manifest, err := b.run(ctx)
	return completed(manifest, b.shape.Unit), err
}

func (b *builder) run(ctx context.Context) (jobs.Manifest, error) {
	done, admitted, missing := b.partition()
	b.runner.begin(b.shape, done)
	if err := b.dispatcher.offerInputs(ctx); err != nil {
		return jobs.Manifest{}, err
	}
	if err := b.makeAll(ctx, admitted, missing); err != nil {
		return jobs.Manifest{}, err
	}
	// Earlier files are checked last, so that workers get jobs at once after a restart.
	if err := b.checkStored(ctx, done); err != nil {
		return jobs.Manifest{}, err
	}
	if err := b.registry.WriteSnapshots(ctx); err != nil && ctx.Err() == nil {
		zerolog.Ctx(ctx).Warn().Err(err).Msg("cannot write a snapshot, so the registry will open more slowly")
	}
	return b.finish(ctx)
}

// partition sorts the order's batches into those whose files are all stored, those
// that are only in the registry, and the rest, each in order.
func (b *builder) partition() (done, admitted, missing []jobs.Batch) {
	first := 1
	for i, size := range b.shape.Sizes {
		switch batch, logged := b.registry.Summary(b.owner, i+1); {
		case !logged:
			missing = append(missing, jobs.Batch{Index: i + 1, First: first, Count: size})
		case b.folder.existed(b.dataFile(batch)) && (!b.shape.PrintsBatches || b.folder.existed(pdfFile(batch))):
			done = append(done, batch)
		default:
			admitted = append(admitted, batch)
		}
		first += size
	}
	return done, admitted, missing
}

// makeAll keeps a window of batches in flight. They are made and rendered in any
// order, and the registry admits each after the one before it.
func (b *builder) makeAll(ctx context.Context, admitted, missing []jobs.Batch) error {
	return inParallel(ctx, max(int(b.runner.window), 1), func(ctx context.Context, group *errgroup.Group) error {
		if err := b.eachAdmitted(ctx, group, admitted, b.storeBatch); err != nil {
			return err
		}
		room := b.memory.admittedRoom()
		for _, wanted := range missing {
			if ctx.Err() != nil {
				break
			}
			own, next := room, make(chan struct{})
			room.turn = next
			group.Go(func() error {
				batch, free, err := b.admitter.admit(ctx, wanted, own)
				if err != nil {
					return err
				}
				defer free()
				close(next)
				return b.storeBatch(ctx, batch)
			})
		}
		return ctx.Err()
	})
}

// parallelChecks is low because reading every page back keeps a core busy.
const parallelChecks = 8

// checkStored checks the files of batches that an earlier runner stored.
func (b *builder) checkStored(ctx context.Context, batches []jobs.Batch) error {
	return inParallel(ctx, parallelChecks, func(ctx context.Context, group *errgroup.Group) error {
		return b.eachAdmitted(ctx, group, batches, b.storeFiles)
	})
}

// eachAdmitted reads batches back from the registry, and starts a step for each.
func (b *builder) eachAdmitted(ctx context.Context, group *errgroup.Group, summaries []jobs.Batch, step func(context.Context, jobs.Batch) error) error {
	room := b.memory.admittedRoom()
	return b.registry.ReadBatches(ctx, b.owner, summaries, func(batch jobs.Batch) error {
		free, err := room.take(ctx, itemBytes(batch))
		if err == nil {
			group.Go(func() error {
				defer free()
				return step(ctx, batch)
			})
		}
		return err
	})
}

// inParallel lets start add up to limit goroutines at a time to a group, and returns
// the first error of any of them or of start.
func inParallel(ctx context.Context, limit int, start func(context.Context, *errgroup.Group) error) error {
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(limit + 1)
	group.Go(func() error { return start(groupCtx, group) })
	return group.Wait()
}

func itemBytes(batch jobs.Batch) (bytes int) {
	for _, item := range batch.Items {
		bytes += len(item)
	}
	return bytes
}
