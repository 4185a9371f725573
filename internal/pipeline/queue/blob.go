package queue

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tirada/tirada/pkg/jobs"
)

// A blobName is "OWNER/UNIQUE", where the owner is an order's name.
type blobName string

// maxBlob leaves room for a frame around the largest payload.
const maxBlob = jobs.MaxPayload + 16<<20

// ErrTooLarge means that a message is over the limit of size.
var ErrTooLarge = jobs.Final(fmt.Errorf("the message is over the limit of %d MiB; order less at a time", jobs.MaxPayload>>20))

// ErrBlobGone means that a blob has expired or was lost with the server's data.
var ErrBlobGone = errors.New("the data is no longer in NATS")

// transferTime bounds moving a blob, because reading one that lacks chunks hangs.
func transferTime(size int) time.Duration {
	const slowestBytesPerSecond = 2 << 20
	return 10*time.Second + time.Duration(size/slowestBytesPerSecond)*time.Second
}

func (c *Conn) blobStore(ctx context.Context) (jetstream.ObjectStore, error) {
	return c.blobs.get(ctx, blobBucket, c.js.ObjectStore)
}

func (c *Conn) putBlob(ctx context.Context, name blobName, data []byte) error {
	if len(data) > maxBlob {
		return ErrTooLarge
	}
	blobs, err := c.blobStore(ctx)
	if err != nil {
		return err
	}
	putCtx, cancel := context.WithTimeout(ctx, transferTime(len(data)))
	defer cancel()
	meta := jetstream.ObjectMeta{Name: string(name), Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(c.inlineLimit())}}
	if _, err := blobs.Put(putCtx, meta, bytes.NewReader(data)); err != nil {
		// A failed put can leave a name that promises chunks which never came.
		c.removeBlob(ctx, name)
		return explainFull(err)
	}
	return nil
}

func (c *Conn) blobInfo(ctx context.Context, name blobName) (jetstream.ObjectStore, *jetstream.ObjectInfo, error) {
	blobs, err := c.blobStore(ctx)
	if err != nil {
		return nil, nil, err
	}
	info, err := blobs.GetInfo(ctx, string(name))
	if errors.Is(err, jetstream.ErrObjectNotFound) {
		err = ErrBlobGone
	}
	return blobs, info, err
}

// A server drops a connection for which 64 MiB are waiting, and sends each reader up
// to 32 MiB of its blob at once. So large blobs take turns, and small ones wait for none.
const (
	largeBlob         = 4 << 20
	maxLargeReadBytes = 32 << 20
)

func (c *Conn) getBlob(ctx context.Context, name blobName) ([]byte, error) {
	blobs, info, err := c.blobInfo(ctx, name)
	if err != nil {
		return nil, err
	}
	if info.Size > maxBlob {
		return nil, ErrTooLarge
	}
	if size := min(int64(info.Size), maxLargeReadBytes); size > largeBlob {
		if err := c.largeReads.Acquire(ctx, size); err != nil {
			return nil, err
		}
		defer c.largeReads.Release(size)
	}
	ctx, cancel := context.WithTimeout(ctx, transferTime(int(info.Size)))
	defer cancel()
	object, err := blobs.Get(ctx, string(name))
	if errors.Is(err, jetstream.ErrObjectNotFound) { // while it waited for its turn
		return nil, ErrBlobGone
	} else if err != nil {
		return nil, err
	}
	// A blocked read heeds the deadline but not cancellation.
	var data bytes.Buffer
	data.Grow(int(info.Size) + bytes.MinRead)
	done := make(chan error, 1)
	go func() {
		_, err := data.ReadFrom(io.LimitReader(object, maxBlob+1))
		done <- errors.Join(err, object.Close())
	}()
	select {
	case err := <-done:
		return data.Bytes(), err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// The subjects of a blob's name and of its chunks, as the object store forms them.
const (
	blobNamePrefix  = "$O." + blobBucket + ".M."
	blobChunkPrefix = "$O." + blobBucket + ".C."
)

// removeBlob does its best, and the bucket's TTL does the rest.
func (c *Conn) removeBlob(ctx context.Context, name blobName) { _ = c.purgeBlob(ctx, name) }

// purgeBlob goes by subject, since Delete would leave a marker behind for every blob.
func (c *Conn) purgeBlob(ctx context.Context, name blobName) error {
	_, info, err := c.blobInfo(ctx, name)
	if errors.Is(err, ErrBlobGone) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := c.purge(ctx, blobStream, blobNamePrefix+base64.URLEncoding.EncodeToString([]byte(name))); err != nil {
		return err
	}
	return c.purge(ctx, blobStream, blobChunkPrefix+info.NUID)
}

// removeBlobs finds an order's blobs by their subjects, because the object
// store's List waits for ever if the last blob vanishes as it starts.
func (c *Conn) removeBlobs(ctx context.Context, order jobs.Name) error {
	subjects, err := c.subjects(ctx, blobStream, blobNamePrefix+">")
	for _, subject := range subjects {
		name, malformed := base64.URLEncoding.DecodeString(strings.TrimPrefix(subject, blobNamePrefix))
		if malformed == nil && strings.HasPrefix(string(name), string(order)+"/") {
			err = errors.Join(err, c.purgeBlob(ctx, blobName(name)))
		}
	}
	return err
}

func inputName(order jobs.Name, digest jobs.Digest) blobName {
	return blobName(string(order) + "/" + string(digest))
}

// PublishInputs makes sure that workers can fetch an order's inputs.
func (c *Conn) PublishInputs(ctx context.Context, order jobs.Order, inputs jobs.Inputs) error {
	for name, digest := range order.Inputs {
		blob := inputName(order.Name, digest)
		_, _, err := c.blobInfo(ctx, blob)
		if errors.Is(err, ErrBlobGone) {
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
			if !errors.Is(err, ErrBlobGone) {
				c.removeBlob(ctx, blob)
			}
			return nil, fmt.Errorf("fetch the %s: %w", name, err)
		}
		inputs[name] = data
	}
	return inputs, nil
}
