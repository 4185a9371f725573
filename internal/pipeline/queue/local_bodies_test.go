package queue

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/tirada/tirada/internal/pipeline/wire"
)

func TestALocalBodyPassesByNATSAndLastsAsLongAsItsJob(t *testing.T) {
	c, ctx := prepared(t), t.Context()
	c.KeepBodiesLocal()
	other := jobID(1)
	other.Order = "ab"
	must(t, c.Enqueue(ctx, Bulk, jobID(1), largeJob))
	must(t, c.Enqueue(ctx, Bulk, jobID(1), largeJob)) // refused as a second copy
	must(t, c.Enqueue(ctx, Bulk, other, largeJob))
	if kept, chunks := len(c.local.bodies), messagesIn(t, c, blobStream); kept != 2 || chunks != 0 {
		t.Fatalf("%d bodies are kept, and NATS has %d chunks", kept, chunks)
	}

	purged, delivery := take(t, c), take(t, c)
	must(t, c.PurgeOrder(ctx, "a"))
	if _, err := purged.Open(ctx); !errors.Is(err, errBlobGone) {
		t.Errorf("a purged job opens with the error %v", err)
	}
	purged.Done(ctx)

	size, err := delivery.Size(ctx)
	must(t, err)
	job, err := delivery.Open(ctx)
	must(t, err)
	if want := largeJob.Batches[0].Items[0]; size < len(want) || !bytes.Equal(job.Batches[0].Items[0], want) {
		t.Errorf("the job came out changed, with a size of %d", size)
	}
	if delivery.Done(ctx); len(c.local.bodies) > 0 {
		t.Errorf("%d bodies are left", len(c.local.bodies))
	}
}

func TestALocalResultKeepsItsPartsAndCountsThemInItsSize(t *testing.T) {
	c, file := prepared(t), make([]byte, leastLocalBytes)
	c.KeepBodiesLocal()
	must(t, c.Report(t.Context(), jobID(1), wire.Result{Summary: "done", Parts: [][]byte{file}}))
	var incoming IncomingResult
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_ = c.Results(ctx, func(r IncomingResult) { incoming = r; cancel() })

	size, err := incoming.Size(t.Context())
	must(t, err)
	result, err := incoming.Open(t.Context())
	must(t, err)
	if size <= len(file) || result.Summary != "done" || len(result.Parts) != 1 || &result.Parts[0][0] != &file[0] {
		t.Errorf("the result of size %d has the summary %q, and %d parts or a copy", size, result.Summary, len(result.Parts))
	}
	if _, err := incoming.Open(t.Context()); !errors.Is(err, errBlobGone) {
		t.Errorf("it opens again with the error %v", err)
	}
}
