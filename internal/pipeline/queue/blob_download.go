package queue

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/tirada/tirada/internal/backoff"
)

// getBlob takes as long as the link needs. If trying again could help, its error
// matches [ErrInterrupted].
func (c *Conn) getBlob(ctx context.Context, name blobName) ([]byte, error) {
	data, err := c.download(ctx, name)
	if err == nil || errors.Is(err, errBlobGone) || errors.Is(err, errBlobDamaged) || errors.Is(err, errTooLarge) {
		return data, err
	}
	return nil, fmt.Errorf("%w: %w", ErrInterrupted, err)
}

func (c *Conn) download(ctx context.Context, name blobName) ([]byte, error) {
	done, err := name.acquireTransfer(ctx, c.downloads)
	if err != nil {
		return nil, err
	}
	defer done()
	info, err := c.sentBlobInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	if info.Size > maxBlob {
		return nil, errTooLarge
	}
	data := make([]byte, info.Size)
	if chunkSet(info.NUID).numbered() {
		err = c.getChunks(ctx, info, data)
	} else {
		err = c.getWhole(ctx, name, data)
	}
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	digest.Write(data)
	if jetstream.GetObjectDigestValue(digest) != info.Digest {
		return nil, errBlobDamaged
	}
	return data, nil
}

// retryReplicaLag repeats a read that finds nothing, if a copy of the stream that is a
// moment behind may have answered it.
func (c *Conn) retryReplicaLag(ctx context.Context, read func() error) error {
	tries := 0
	return backoff.Retry(ctx, read, func(err error) bool {
		tries++
		return errors.Is(err, errBlobGone) && tries <= 3 && c.nats.ConnectedClusterName() != ""
	})
}

// getChunks fills data with as many chunks in flight as the window allows.
func (c *Conn) getChunks(ctx context.Context, info jetstream.ObjectInfo, data []byte) error {
	if info.Opts == nil || info.Opts.ChunkSize == 0 {
		return errBlobDamaged
	}
	reads, ctx := errgroup.WithContext(ctx)
	index := 0
	for part := range slices.Chunk(data, int(min(info.Opts.ChunkSize, maxBlob))) {
		f, err := c.down.enter(ctx, len(part))
		if err != nil {
			return cmp.Or(reads.Wait(), err)
		}
		subject := chunkSet(info.NUID).subject(index)
		index++
		reads.Go(func() error {
			return c.down.await(ctx, f, func(ctx context.Context) error { return c.getChunk(ctx, subject, part) })
		})
	}
	return reads.Wait()
}

func (c *Conn) getChunk(ctx context.Context, subject string, part []byte) error {
	err := c.retryReplicaLag(ctx, func() error {
		chunk, err := c.lastMessage(ctx, subject)
		copy(part, chunk)
		return err
	})
	if errors.Is(err, errBlobGone) {
		return errBlobDamaged
	}
	return err
}

// getWhole fills data from a blob of an earlier release. The server sends up to
// 32 MiB of it at once, so a large one has the window to itself.
func (c *Conn) getWhole(ctx context.Context, name blobName, data []byte) (err error) {
	blobs, err := c.blobs.get(ctx, blobBucket, c.js.ObjectStore)
	if err != nil {
		return err
	}
	f, err := c.down.enter(ctx, len(data))
	if err != nil {
		return err
	}
	defer func() { c.down.leave(f, err) }()

	var advanced atomic.Bool
	ctx, stop := whileProgressing(ctx, messageTime(maxInline), func() bool { return advanced.Swap(false) })
	defer stop()
	object, err := blobs.Get(pollingContext{ctx}, string(name))
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		return errBlobGone
	} else if err != nil {
		return err
	}
	defer object.Close()
	for len(data) > 0 {
		n, err := object.Read(data)
		data = data[n:]
		switch {
		case err == nil:
			advanced.Store(true)
		case errors.Is(err, os.ErrDeadlineExceeded):
		case ctx.Err() != nil && !errors.Is(context.Cause(ctx), errNoProgress):
			return ctx.Err()
		default:
			// Reading a blob that lacks chunks stalls, just as on a dead link.
			return fmt.Errorf("%w: %w", errBlobDamaged, cmp.Or(context.Cause(ctx), err))
		}
	}
	return nil
}

// A pollingContext always has its deadline just ahead, because a blocked read of
// an object looks for cancellation only at the deadline.
type pollingContext struct{ context.Context }

func (pollingContext) Deadline() (time.Time, bool) {
	return time.Now().Add(100 * time.Millisecond), true
}
