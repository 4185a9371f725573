package queue

import (
	"context"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

// An IncomingResult is a result that has reached the collector. A large one waits in
// the object store until it is opened or discarded.
type IncomingResult struct {
	ID      wire.JobID
	payload payload
}

// InlineBytes returns how much memory the result takes before it is opened.
func (r IncomingResult) InlineBytes() int { return len(r.payload.inline) }

// Size returns how many bytes Open would read.
func (r IncomingResult) Size(ctx context.Context) (int, error) { return r.payload.size(ctx) }

// Offload moves an inline result to the object store, to wait there as a large one does.
// It passes larger uploads, since other results wait behind it.
func (r IncomingResult) Offload(ctx context.Context) (IncomingResult, error) {
	data := r.payload.inline
	r.payload.inline, r.payload.blob = nil, freshBlobName(r.ID.Order)
	return r, r.payload.conn.upload(ctx, r.payload.blob, data)
}

// Open returns the result and frees its space in NATS.
func (r IncomingResult) Open(ctx context.Context) (wire.Result, error) {
	defer r.Discard(ctx)
	// The parts are looked up first, since a purge in between must fail the whole result.
	local, _ := r.payload.bodyAtHand()
	result, err := open(ctx, r.payload, wire.DecodeResult)
	if err == nil && local.parts != nil {
		result.Parts = local.parts
	}
	return result, err
}

// Discard frees the space of a result that nobody needs.
func (r IncomingResult) Discard(ctx context.Context) { r.payload.discard(ctx) }
