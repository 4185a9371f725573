package collector

import (
	"context"
	"errors"
	"fmt"

	"github.com/rs/zerolog"

	"github.com/tirada/tirada/internal/pipeline/queue"
	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/pkg/jobs"
)

// expressBatches is how many batches at the start of every order take the
// express lane. A small order fits in it whole, so it overtakes any huge one.
const expressBatches = 16

// laneOf also hurries the jobs that a whole order waits for.
func laneOf(id wire.JobID) queue.Lane {
	if id.Place.Batch <= expressBatches || id.Place.TopUp > 0 {
		return queue.Express
	}
	return queue.Bulk
}

func (f *fulfilment) jobID(step wire.Step, place jobs.Place) wire.JobID {
	return wire.JobID{Order: f.owner.Order, Fingerprint: f.owner.Fingerprint, Step: step, Place: place}
}

// maxInvalid is how many invalid results one job may get before its order fails.
// Another worker may well do better, but not if all of them are at fault.
const maxInvalid = 5

type invalidError struct{ error }

// invalid marks an error as a fault in a worker's result.
func invalid(err error) error { return invalidError{err} }

// errNotYet means that what arrived was no result, and the job is still to be done.
var errNotYet = errors.New("the job is not done yet")

// delegate enqueues a job and waits until accept takes a result of it.
func (f *fulfilment) delegate(ctx context.Context, id wire.JobID, batches []jobs.Batch, accept func(wire.Result) error) error {
	box := f.term.mail.open(id)
	defer f.term.mail.close(ctx, id)
	defer f.hitches.clear(id)
	log := zerolog.Ctx(ctx).With().Int("batch", id.Place.Batch).Stringer("job", id).Logger()

	err := f.enqueue(ctx, id, batches)
	for rejected := 0; err == nil; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-box.lost:
			log.Info().Msg("job lost; enqueueing it again")
			f.term.metrics.jobsLost.Inc()
			err = f.enqueue(ctx, id, batches)
		case arrival := <-box.arrivals:
			switch err := f.transfer(ctx, func() error { return f.receive(ctx, arrival, accept) }); {
			case errors.Is(err, errNotYet):
			case errors.As(err, new(invalidError)):
				f.term.metrics.resultsRejected.Inc()
				log.Warn().Err(err).Msg("rejected a worker's result")
				f.hitches.note(id, fmt.Sprintf("the job to %s gave an invalid result: %v", id.Describe(), err))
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

func (f *fulfilment) enqueue(ctx context.Context, id wire.JobID, batches []jobs.Batch) error {
	return f.insist(ctx, id, func() error {
		return f.term.conn.Enqueue(ctx, laneOf(id), id, wire.Job{Order: f.order, Batches: batches})
	})
}

// receive passes a result to accept. If it cannot be had, reconciling finds the
// job missing and it is done again.
func (f *fulfilment) receive(ctx context.Context, arrival queue.Arrival, accept func(wire.Result) error) error {
	id := arrival.ID
	switch result, err := arrival.Open(ctx); {
	case errors.Is(err, queue.ErrGarbage):
		return invalid(err)
	case err != nil:
		f.hitches.note(id, fmt.Sprintf("cannot read the result of the job to %s: %v", id.Describe(), err))
		return errNotYet
	case result.Setback != "":
		f.hitches.note(id, fmt.Sprintf("the job to %s waits: %.1000s", id.Describe(), result.Setback))
		return errNotYet
	case result.Failure != "":
		return fmt.Errorf("the job to %s failed: %.1000s", id.Describe(), result.Failure)
	default:
		return accept(result)
	}
}
