package queue

import (
	"context"

	"github.com/tirada/tirada/pkg/jobs"
)

// Size returns how many bytes Open would read.
func (d *Delivery) Size(ctx context.Context) (int, error) {
	return d.payload.size(ctx)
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
