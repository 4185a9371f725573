package queue

import (
	"context"
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
)

func inputName(order jobs.Name, digest jobs.Digest) blobName {
	return blobName(string(order) + "/" + string(digest))
}

// PublishInputs makes sure that workers can fetch an order's inputs.
func (c *Conn) PublishInputs(ctx context.Context, order jobs.Order, inputs jobs.Inputs) error {
	for name, digest := range order.Inputs {
		blob := inputName(order.Name, digest)
		_, err := c.blobInfo(ctx, blob)
		if errors.Is(err, errBlobGone) {
			err = c.putBlob(ctx, blob, inputs[name])
		}
		if err != nil {
			return fmt.Errorf("offer the %s to workers: %w", name, err)
		}
	}
	return nil
}

// FetchInputs returns an order's inputs.
func (c *Conn) FetchInputs(ctx context.Context, order jobs.Order) (jobs.Inputs, error) {
	inputs := make(jobs.Inputs, len(order.Inputs))
	for name, digest := range order.Inputs {
		blob := inputName(order.Name, digest)
		data, err := c.getBlob(ctx, blob)
		if err == nil && jobs.DigestOf(data) != digest {
			err = errors.New("it does not match its digest")
		}
		if err != nil {
			// The collector puts back what is absent, but cannot see what is broken.
			if !errors.Is(err, errBlobGone) && !errors.Is(err, ErrInterrupted) {
				c.removeBlob(ctx, blob)
			}
			return nil, fmt.Errorf("fetch the %s: %w", name, err)
		}
		inputs[name] = data
	}
	return inputs, nil
}

// HasInputs reports whether workers can fetch all of an order's inputs.
func (c *Conn) HasInputs(ctx context.Context, order jobs.Order) (bool, error) {
	for _, digest := range order.Inputs {
		if _, err := c.blobInfo(ctx, inputName(order.Name, digest)); errors.Is(err, errBlobGone) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return true, nil
}

// InputBytes returns how many bytes [Conn.FetchInputs] would read.
func (c *Conn) InputBytes(ctx context.Context, order jobs.Order) (total int, _ error) {
	for _, digest := range order.Inputs {
		size, err := payload{conn: c, blob: inputName(order.Name, digest)}.size(ctx)
		if err != nil {
			return 0, err
		}
		total += size
	}
	return total, nil
}
