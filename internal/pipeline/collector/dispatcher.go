package collector

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// expressBatches is how many batches at the start of every order take the
// express lane. A small order fits in it whole, so it overtakes any huge one.
const expressBatches = 16

// laneOf also sends top-ups and the finishing job by the express lane, because
// the whole order waits for them.
func laneOf(id wire.JobID) queue.Lane {
	if id.Place.Batch <= expressBatches || id.Place.TopUp > 0 {
		return queue.Express
	}
	return queue.Bulk
}

// maxInvalid is how many invalid results one job may get before its order fails.
// Another worker may well do better, but not if all of them are at fault.
const maxInvalid = 5

type invalidError struct{ error }

func (e invalidError) Unwrap() error { return e.error }

// invalid marks an error as a fault in a worker's result.
func invalid(err error) error { return invalidError{err} }

// errPending means that what arrived was no result, and the job is still to be done.
var errPending = errors.New("the job is not done yet")

// A dispatcher gets the jobs of one order done by workers, through lost messages
// and invalid results.
type dispatcher struct {
	runner      *orderRunner
	order       *orders.Order
	fingerprint orders.Fingerprint
	transfers   transferLimit
	// largestResult belongs to [dispatcher.dispatchReserved].
	largestResult atomic.Int64

	// offering is held while the inputs are offered, and guards offered.
	offering sync.Mutex
	offered  time.Time
}

// A task is a job, and what to do with its result.
type task struct {
	step    wire.Step
	place   jobs.Place
	batches []jobs.Batch
	room    room
	// accept may return an error that is marked [invalid], to wait for another result.
	accept func(wire.Result) error
}

// dispatch enqueues a job and waits until a result of it is accepted. The caller
// releases the memory that was taken for that result.
func (d *dispatcher) dispatch(ctx context.Context, t task) (release, error) {
	l, id := d.runner.leader, wire.JobID{Order: d.order.Name, Fingerprint: d.fingerprint, Step: t.step, Place: t.place}
	box := l.results.open(id, t.room)
	defer l.results.close(ctx, id)
	defer d.runner.blockers.clear(id)
	log := zerolog.Ctx(ctx).With().Int("batch", id.Place.Batch).Stringer("job", id).Logger()

	err := d.enqueue(ctx, id, t.batches)
	for rejected := 0; err == nil; {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-box.lost:
			log.Info().Msg("job lost; enqueueing it again")
			l.metrics.jobsLost.Inc()
			if err = d.offerInputs(ctx); err == nil {
				err = d.enqueue(ctx, id, t.batches)
			}
		case incoming := <-box.results:
			memory, fault := d.receive(ctx, incoming, t)
			switch box.unhandled.Add(-1); {
			case errors.Is(fault, errPending):
				err = d.offerInputs(ctx)
			case errors.As(fault, new(invalidError)):
				l.metrics.resultsRejected.Inc()
				log.Warn().Err(fault).Msg("rejected a worker's result")
				d.runner.blockers.set(id, fmt.Errorf("the job to %s gave an invalid result: %w", id.Describe(), fault))
				if rejected++; rejected == maxInvalid {
					err = fmt.Errorf("the job to %s gave %d invalid results, the last because %w; check the workers", id.Describe(), rejected, fault)
				}
			default:
				return memory, fault
			}
		}
	}
	return nil, err
}

// dispatchForFiles is dispatch for a result that is not needed once it is accepted.
func (d *dispatcher) dispatchForFiles(ctx context.Context, t task) error {
	t.room = fileRoom{d.runner.leader.memory}
	free, err := d.dispatch(ctx, t)
	if err == nil {
		free()
	}
	return err
}

func (d *dispatcher) enqueue(ctx context.Context, id wire.JobID, batches []jobs.Batch) error {
	return d.runner.retryNATS(ctx, id, func() error {
		return d.runner.leader.conn.Enqueue(ctx, laneOf(id), id, wire.Job{Order: d.order.Order, Batches: batches})
	})
}

// receive waits for the memory in which to open a result, and keeps that only if the
// result is accepted.
func (d *dispatcher) receive(ctx context.Context, incoming delivery, t task) (release, error) {
	if incoming.isDropped {
		return nil, errNoRoom
	}
	if incoming.memory == nil {
		size, err := incoming.Size(ctx)
		if err == nil {
			incoming.memory, err = t.room.take(ctx, size)
		}
		if err != nil {
			if incoming.discard(ctx); errors.Is(err, errNoRoom) {
				return nil, err
			}
			return nil, d.unreadable(incoming.ID, err)
		}
	}
	if err := d.transfers.do(ctx, func() error { return d.open(ctx, incoming.IncomingResult, t.accept) }); err != nil {
		incoming.memory()
		return nil, err
	}
	return incoming.memory, nil
}

func (d *dispatcher) open(ctx context.Context, incoming queue.IncomingResult, accept func(wire.Result) error) error {
	id := incoming.ID
	switch result, err := incoming.Open(ctx); {
	case errors.Is(err, queue.ErrMalformed):
		return invalid(err)
	case err != nil:
		return d.unreadable(id, err)
	case result.Setback != "":
		d.runner.blockers.set(id, fmt.Errorf("the job to %s waits: %.1000s", id.Describe(), result.Setback))
		return errPending
	case result.Failure != "":
		return fmt.Errorf("the job to %s failed: %.1000s", id.Describe(), result.Failure)
	default:
		return accept(result)
	}
}

// unreadable leaves it to [leader.reconcile] to find the job missing.
func (d *dispatcher) unreadable(id wire.JobID, err error) error {
	d.runner.blockers.set(id, fmt.Errorf("cannot read the result of the job to %s: %w", id.Describe(), err))
	return errPending
}

// offerPeriod spaces out the offers of an order whose jobs all meet setbacks.
const offerPeriod = time.Second

// offerInputs makes sure that workers can fetch the order's inputs. It is called at
// the start, and when a job is lost or set back, as it is by a worker that lacks them.
func (d *dispatcher) offerInputs(ctx context.Context) error {
	if len(d.order.Inputs) == 0 || !d.offering.TryLock() {
		return nil
	}
	defer d.offering.Unlock()
	if time.Since(d.offered) < offerPeriod {
		return nil
	}
	defer func() { d.offered = time.Now() }()
	l := d.runner.leader
	if has, err := l.conn.HasInputs(ctx, d.order.Order); err == nil && has {
		return nil
	}
	// They are read again, so that a waiting order holds no more than its plan.
	if err := l.offeringInputs.Acquire(ctx, 1); err != nil {
		return err
	}
	defer l.offeringInputs.Release(1)
	inputs, err := d.order.ReadInputs(ctx)
	if err != nil {
		return err
	}
	return d.runner.retryNATS(ctx, wire.JobID{}, func() error { return l.conn.PublishInputs(ctx, d.order.Order, inputs) })
}
