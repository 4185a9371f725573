package queue

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
)

// putBlob stores the chunks and then the name, so a name never promises chunks
// that have not come. It takes as long as the link needs.
func (c *Conn) putBlob(ctx context.Context, name blobName, data []byte) error {
	if len(data) > maxBlob {
		return errTooLarge
	}
	done, err := name.acquireTransfer(ctx, c.uploads)
	if err != nil {
		return err
	}
	defer done()
	return c.upload(ctx, name, data)
}

// upload is putBlob without waiting for other uploads.
func (c *Conn) upload(ctx context.Context, name blobName, data []byte) error {
	c.purgeAbandoned(ctx)

	chunks, chunkSize := freshChunkSet(name), min(maxChunk, c.inlineLimit())
	digest := sha256.New()
	digest.Write(data)
	info, err := json.Marshal(jetstream.ObjectInfo{
		ObjectMeta: jetstream.ObjectMeta{Name: string(name), Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(chunkSize)}},
		Bucket:     blobBucket, NUID: string(chunks), Digest: jetstream.GetObjectDigestValue(digest),
		Size: uint64(len(data)), Chunks: uint32((len(data) + chunkSize - 1) / chunkSize),
	})
	if err != nil {
		return err
	}

	// A purge could overtake a message in flight, so those get a while to arrive.
	inFlight, stop := withCleanupTime(ctx)
	defer stop()
	abandoned := []string{chunks.filter()}
	if err = c.putChunks(ctx, inFlight, chunks, slices.Collect(slices.Chunk(data, chunkSize))); err == nil {
		abandoned = append(abandoned, name.subject())
		err = c.store(inFlight, &nats.Msg{Subject: name.subject(), Header: nats.Header{jetstream.MsgRollup: {jetstream.MsgRollupSubject}}, Data: info})
	}
	if err != nil {
		c.abandoned.add(abandoned...)
		c.purgeAbandoned(inFlight)
	}
	return explainFull(err)
}

// putChunks sends chunks in order until ctx ends, and waits for their acks until
// inFlight does.
func (c *Conn) putChunks(ctx, inFlight context.Context, set chunkSet, chunks [][]byte) error {
	acks, ctx := errgroup.WithContext(ctx)
	for index, chunk := range chunks {
		f, err := c.up.enter(ctx, len(chunk))
		if err != nil {
			return cmp.Or(acks.Wait(), err)
		}
		// A second try would store the chunk out of order.
		ack, err := c.js.PublishAsync(set.subject(index), chunk, jetstream.WithRetryAttempts(0))
		if err != nil {
			c.up.leave(f, err)
			return cmp.Or(acks.Wait(), err)
		}
		acks.Go(func() error {
			return c.up.await(inFlight, f, func(ctx context.Context) error {
				select {
				case <-ack.Ok():
					return nil
				case err := <-ack.Err():
					return err
				case <-ctx.Done():
					return ctx.Err()
				}
			})
		})
	}
	return acks.Wait()
}

// withCleanupTime returns a context that ends cleanupTime after ctx does.
func withCleanupTime(ctx context.Context) (context.Context, func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		backoff.Sleep(later, cleanupTime)
		cancel()
	})
	return later, func() {
		stop()
		cancel()
	}
}

// purgeAbandoned removes what failed uploads have left. The fault that broke an
// upload often stops this too, so the next upload tries again.
func (c *Conn) purgeAbandoned(ctx context.Context) {
	subjects := c.abandoned.take()
	for i, subject := range subjects {
		if err := c.purge(ctx, blobStream, subject); err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			c.abandoned.add(subjects[i:]...)
			return
		}
	}
}

// A subjectList is safe for concurrent use, and keeps only the earliest subjects:
// the later tries of a long outage have stored nothing.
type subjectList struct {
	mu       sync.Mutex
	subjects []string
}

func (l *subjectList) add(subjects ...string) {
	const most = 64
	l.mu.Lock()
	defer l.mu.Unlock()
	l.subjects = append(l.subjects, subjects[:min(len(subjects), most-len(l.subjects))]...)
}

func (l *subjectList) take() (subjects []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	subjects, l.subjects = l.subjects, nil
	return subjects
}
