package collector

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/backoff"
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
	conn        *queue.Conn
	results     *resultRouter
	metrics     *metrics
	fingerprint orders.Fingerprint
	inputs      jobs.Inputs
	transfers   transferLimit
}

func (d *dispatcher) jobID(step wire.Step, place jobs.Place) wire.JobID {
	return wire.JobID{Order: d.runner.order.Name, Fingerprint: d.fingerprint, Step: step, Place: place}
}

// dispatch enqueues a job and waits until accept takes a result of it.
func (d *dispatcher) dispatch(ctx context.Context, id wire.JobID, batches []jobs.Batch, accept func(wire.Result) error) error {
	box := d.results.open(id)
	defer d.results.close(ctx, id)
	defer d.runner.blockers.clear(id)
	log := zerolog.Ctx(ctx).With().Int("batch", id.Place.Batch).Stringer("job", id).Logger()

	err := d.enqueue(ctx, id, batches)
	for rejected := 0; err == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-box.lost:
			log.Info().Msg("job lost; enqueueing it again")
			d.metrics.jobsLost.Inc()
			err = d.enqueue(ctx, id, batches)
		case incoming := <-box.results:
			switch err := d.transfers.do(ctx, func() error { return d.receive(ctx, incoming, accept) }); {
			case errors.Is(err, errPending):
			case errors.As(err, new(invalidError)):
				d.metrics.resultsRejected.Inc()
				log.Warn().Err(err).Msg("rejected a worker's result")
				d.runner.blockers.set(id, fmt.Errorf("the job to %s gave an invalid result: %w", id.Describe(), err))
				if rejected++; rejected == maxInvalid {
					return fmt.Errorf("the job to %s gave %d invalid results, the last because %w; check the workers", id.Describe(), rejected, err)
				}
			default:
				return err
			}
		}
	}
	return err
}

func (d *dispatcher) enqueue(ctx context.Context, id wire.JobID, batches []jobs.Batch) error {
	return d.runner.retryNATS(ctx, id, func() error {
		return d.conn.Enqueue(ctx, laneOf(id), id, wire.Job{Order: d.runner.order, Batches: batches})
	})
}

// receive passes a result to accept. If the result cannot be read, reconcile
// finds the job missing and has it done again.
func (d *dispatcher) receive(ctx context.Context, incoming queue.IncomingResult, accept func(wire.Result) error) error {
	id := incoming.ID
	switch result, err := incoming.Open(ctx); {
	case errors.Is(err, queue.ErrMalformed):
		return invalid(err)
	case err != nil:
		d.runner.blockers.set(id, fmt.Errorf("cannot read the result of the job to %s: %w", id.Describe(), err))
		return errPending
	case result.Setback != "":
		d.runner.blockers.set(id, fmt.Errorf("the job to %s waits: %.1000s", id.Describe(), result.Setback))
		return errPending
	case result.Failure != "":
		return fmt.Errorf("the job to %s failed: %.1000s", id.Describe(), result.Failure)
	default:
		return accept(result)
	}
}

const reconcilePeriod = time.Second

// reconcile compares what the order waits for with what NATS holds, until ctx
// ends, and has the difference put back. It does not matter how that was lost.
func (d *dispatcher) reconcile(ctx context.Context) {
	var missingBefore map[wire.JobID]bool
	for backoff.Sleep(ctx, reconcilePeriod) {
		if d.publishInputs(ctx) != nil {
			continue
		}
		awaited := d.results.awaited(d.runner.order.Name)
		outstanding, err := d.conn.Outstanding(ctx)
		if err != nil {
			continue // The lease is what notices an outage.
		}
		// A job that is missing once may just be on its way in or out.
		missing := map[wire.JobID]bool{}
		for id, box := range awaited {
			if outstanding[id] {
				continue
			}
			if missing[id] = true; missingBefore[id] {
				select {
				case box.lost <- struct{}{}:
					delete(missing, id)
				default:
				}
			}
		}
		missingBefore = missing
	}
}

func (d *dispatcher) publishInputs(ctx context.Context) error {
	return d.runner.retryNATS(ctx, wire.JobID{}, func() error { return d.conn.PublishInputs(ctx, d.runner.order, d.inputs) })
}
