package queue

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/tirada/tirada/pkg/jobs"
)

const (
	// maxBlob leaves room for a frame around the largest payload.
	maxBlob = jobs.MaxPayload + 16<<20
	// maxChunk takes a fraction of a second on a slow link.
	maxChunk = 128 << 10
	// maxTransfers is how many blobs share a direction. With more, all would end late.
	maxTransfers = 4
	// cleanupTime bounds removing a blob, which goes on when its caller is cancelled.
	cleanupTime = 3 * time.Second
)

// The subjects of a blob's name and of its chunks, as the object store forms them.
const (
	blobNamePrefix  = "$O." + blobBucket + ".M."
	blobChunkPrefix = "$O." + blobBucket + ".C."
)

// errTooLarge means that a message is over the limit of size.
var errTooLarge = jobs.Final(fmt.Errorf("the message is over the limit of %d MiB; order less at a time", jobs.MaxPayload>>20))

// errBlobGone means that a blob has expired or was lost with the server's data.
var errBlobGone = errors.New("the data is no longer in NATS")

var errBlobDamaged = errors.New("the data in NATS is incomplete or damaged")

// A blobName is "OWNER/UNIQUE", where the owner is an order's name.
type blobName string

func freshBlobName(owner jobs.Name) blobName { return blobName(string(owner) + "/" + rand.Text()) }

func (n blobName) subject() string {
	return blobNamePrefix + base64.URLEncoding.EncodeToString([]byte(n))
}

// acquireTransfer waits for one of the maxTransfers of a direction. Requests and replies
// go ahead, since a person is waiting for them.
func (n blobName) acquireTransfer(ctx context.Context, transfers *semaphore.Weighted) (done func(), err error) {
	if strings.HasPrefix(string(n), string(controlOwner)+"/") {
		return func() {}, nil
	}
	return func() { transfers.Release(1) }, transfers.Acquire(ctx, 1)
}

// A chunkSet is what the object store calls an object's NUID: the end of its chunks'
// subject. Ours is the wildcard "OWNER.UNIQUE.ATTEMPT.*", with a subject for each
// chunk. So a reader can fetch chunks at its link's pace, and an order's chunks can
// be found without their names, while any client of the object store, such as an
// earlier release, still reads the blob whole.
type chunkSet string

func freshChunkSet(name blobName) chunkSet {
	return chunkSet(strings.Replace(string(name), "/", ".", 1) + "." + rand.Text()[:8] + ".*")
}

// numbered is false for a blob of an earlier release, whose chunks share a subject.
func (s chunkSet) numbered() bool { return strings.HasSuffix(string(s), ".*") }

func (s chunkSet) filter() string { return blobChunkPrefix + string(s) }

func (s chunkSet) subject(index int) string {
	return strings.TrimSuffix(s.filter(), "*") + strconv.Itoa(index)
}

// lastMessage returns the data under a subject of the object store, or [errBlobGone].
func (c *Conn) lastMessage(ctx context.Context, subject string) ([]byte, error) {
	stream, err := c.stream(ctx, blobStream)
	if err != nil {
		return nil, err
	}
	msg, err := stream.GetLastMsgForSubject(ctx, subject)
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, errBlobGone
	}
	if err != nil {
		return nil, err
	}
	return msg.Data, nil
}

// sentBlobInfo is blobInfo for a blob that its sender has just stored.
func (c *Conn) sentBlobInfo(ctx context.Context, name blobName) (info jetstream.ObjectInfo, err error) {
	err = c.retryReplicaLag(ctx, func() error {
		info, err = c.blobInfo(ctx, name)
		return err
	})
	return info, err
}

func (c *Conn) blobInfo(ctx context.Context, name blobName) (info jetstream.ObjectInfo, err error) {
	data, err := c.lastMessage(ctx, name.subject())
	switch {
	case err != nil:
		return info, err
	case json.Unmarshal(data, &info) != nil:
		return info, errBlobDamaged
	case info.Deleted:
		return info, errBlobGone
	default:
		return info, nil
	}
}

// removeBlob does its best, and the end of the order or the bucket's TTL does the rest.
func (c *Conn) removeBlob(ctx context.Context, name blobName) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTime)
	defer cancel()
	// It goes by subject, since Delete would leave a marker behind for every blob.
	if info, err := c.blobInfo(ctx, name); err == nil {
		_ = errors.Join(c.purge(ctx, blobStream, name.subject()), c.purge(ctx, blobStream, chunkSet(info.NUID).filter()))
	} else if errors.Is(err, errBlobDamaged) {
		_ = c.purge(ctx, blobStream, name.subject())
	}
}

// removeBlobs removes an order's blobs, and the chunks of its uploads that never ended.
func (c *Conn) removeBlobs(ctx context.Context, order jobs.Name) error {
	prefix := blobChunkPrefix + string(order) + "."
	chunks, err := c.subjects(ctx, blobStream, prefix+">")
	if err != nil || len(chunks) == 0 {
		return err
	}
	names := map[blobName]bool{}
	for _, chunk := range chunks {
		unique, _, _ := strings.Cut(strings.TrimPrefix(chunk, prefix), ".")
		names[blobName(string(order)+"/"+unique)] = true
	}
	for name := range names {
		if err := c.purge(ctx, blobStream, name.subject()); err != nil {
			return err
		}
	}
	return c.purge(ctx, blobStream, prefix+">")
}
