package queue

import (
	"context"
	"errors"

	"github.com/tirada/tirada/pkg/jobs"
)

// HasInputs reports whether workers can fetch all of an order's inputs.
func (c *Conn) HasInputs(ctx context.Context, order jobs.Order) (bool, error) {
	for _, digest := range order.Inputs {
		if _, _, err := c.blobInfo(ctx, inputName(order.Name, digest)); errors.Is(err, ErrBlobGone) {
			return false, nil
		} else if err != nil {
			return false, err
		}
	}
	return true, nil
}
