// Package wire defines the messages that pass between the roles.
package wire

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/storage/frame"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/pkg/jobs"
)

// Version is the version of these messages. A worker leaves a job of a later
// version to other workers.
const Version = 1

// A Step is what a job does.
type Step string

// The steps that workers take, in order.
const (
	Make   Step = "make"
	Render Step = "render"
	Finish Step = "finish"
)

// A JobID identifies a job, and its result however often it is delivered.
type JobID struct {
	Order       jobs.Name
	Fingerprint orders.Fingerprint
	Step        Step
	// Place is zero for the finishing job.
	Place jobs.Place
}

// String returns the ID as dotted tokens, fit for a NATS subject.
func (id JobID) String() string {
	return fmt.Sprintf("%s.%s.%s.%d.%d", id.Order, id.Fingerprint, id.Step, id.Place.Batch, id.Place.TopUp)
}

// ParseJobID reverses [JobID.String].
func ParseJobID(text string) (JobID, error) {
	tokens := strings.Split(text, ".")
	if len(tokens) != 5 {
		return JobID{}, fmt.Errorf("%.200q does not name a job", text)
	}
	id := JobID{Order: jobs.Name(tokens[0]), Fingerprint: orders.Fingerprint(tokens[1]), Step: Step(tokens[2])}
	var batchErr, topUpErr error
	id.Place.Batch, batchErr = strconv.Atoi(tokens[3])
	id.Place.TopUp, topUpErr = strconv.Atoi(tokens[4])
	if errors.Join(batchErr, topUpErr, id.Order.Validate()) != nil {
		return JobID{}, fmt.Errorf("%.200q does not name a job", text)
	}
	return id, nil
}

// Describe says what the job does, for messages.
func (id JobID) Describe() string {
	switch {
	case id.Step == Finish:
		return "finish the order"
	case id.Place.TopUp > 0:
		return fmt.Sprintf("top up batch %d", id.Place.Batch)
	default:
		return fmt.Sprintf("%s batch %d", id.Step, id.Place.Batch)
	}
}

// A Job holds all that a worker needs besides its ID and the order's inputs.
type Job struct {
	Order jobs.Order `json:"order"`
	// Batches holds none to make, one to render and all of them to finish.
	Batches []jobs.Batch `json:"batches,omitempty"`
}

// Encode returns the job as a frame whose parts are the items of its batches.
func (j Job) Encode() ([]byte, error) {
	var parts [][]byte
	for _, batch := range j.Batches {
		parts = append(parts, frame.Recast[[]byte](batch.Items)...)
	}
	return frame.Encode(j, parts)
}

// DecodeJob reverses [Job.Encode].
func DecodeJob(data []byte) (Job, error) {
	job, parts, err := frame.Decode[Job](data)
	if err != nil || len(parts) == 0 {
		return job, err
	}
	items := frame.Recast[jobs.Item](parts)
	for i, batch := range job.Batches {
		if batch.Count < 0 || batch.Count > len(items) {
			return Job{}, fmt.Errorf("batch %d lacks items", batch.Index)
		}
		job.Batches[i].Items, items = items[:batch.Count], items[batch.Count:]
	}
	if len(items) > 0 {
		return Job{}, fmt.Errorf("%d items belong to no batch", len(items))
	}
	return job, nil
}

// Check returns an error unless the job is what its ID says, so that no message
// can pass off the results of one order as those of another.
func (j Job) Check(id JobID) error {
	fingerprint, err := orders.FingerprintOf(j.Order)
	switch {
	case err != nil:
		return err
	case j.Order.Name != id.Order || fingerprint != id.Fingerprint:
		return errors.New("the job belongs to another order")
	case id.Step == Make, id.Step == Finish:
		return nil
	case id.Step != Render:
		return fmt.Errorf("there is no step %.40q", id.Step)
	case len(j.Batches) != 1 || j.Batches[0].Index != id.Place.Batch || len(j.Batches[0].Items) == 0:
		return errors.New("the job does not hold the batch to render")
	default:
		return nil
	}
}
