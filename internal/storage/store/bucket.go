package store

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"
)

const (
	// callLimit ends a call to a server that keeps sending, but too slowly ever
	// to finish. A silent server meets stallLimit long before.
	callLimit = 15 * time.Minute
	// AWS answers 409 to a conditional put while another put of that key is
	// under way. The next try learns who won.
	conflictTries = 4
	conflictPause = 100 * time.Millisecond
	// maxPreallocation bounds the memory taken on a server's word.
	maxPreallocation = 64 << 20
)

// contentTypes lets a browser open what it is given a link to.
var contentTypes = map[string]string{
	".csv":   "text/csv; charset=utf-8",
	".html":  "text/html; charset=utf-8",
	".json":  "application/json",
	".jsonl": "application/jsonl",
	".pdf":   "application/pdf",
	".xml":   "application/xml",
}

// A bucket is a store on an S3 server.
type bucket struct {
	client   *minio.Client
	name     string
	prefix   string // empty, or ending in "/"
	endpoint string // for messages; it holds no credentials
	keys     *keySource
}

func (b *bucket) Locate(key Key) string {
	return s3Scheme + path.Join(b.name, b.prefix, string(key))
}

func (b *bucket) Create(ctx context.Context, key Key, data []byte) error {
	if err := checkFileKey(key); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()

	for try := 1; ; try++ {
		err := b.put(ctx, key, data)
		switch status := minio.ToErrorResponse(err).StatusCode; {
		case err == nil:
			return nil
		case status == http.StatusPreconditionFailed:
			return alreadyExists(b.Locate(key))
		case isHangUp(err) && b.has(ctx, key):
			// Refusing a large file unread resets the connection, which can lose the 412.
			return alreadyExists(b.Locate(key))
		case status != http.StatusConflict || try == conflictTries:
			return b.explain(ctx, "write", key, err)
		}
		select {
		case <-time.After(time.Duration(try) * conflictPause):
		case <-ctx.Done():
			return b.explain(ctx, "write", key, ctx.Err())
		}
	}
}

func (b *bucket) put(ctx context.Context, key Key, data []byte) error {
	options := minio.PutObjectOptions{
		ContentType: contentTypes[path.Ext(string(key))],
		// Above 16 MiB the client would upload in parts, without the condition.
		DisableMultipart: true,
		// Every server checks this digest, and the signature covers it, so the
		// body need not be hashed a second time.
		SendContentMd5:       true,
		DisableContentSha256: true,
	}
	options.SetMatchETagExcept("*")
	_, err := b.client.PutObject(ctx, b.name, b.prefix+string(key), bytes.NewReader(data), int64(len(data)), options)
	return err
}

// has reports whether a file is known to exist.
func (b *bucket) has(ctx context.Context, key Key) bool {
	_, err := b.client.StatObject(ctx, b.name, b.prefix+string(key), minio.StatObjectOptions{})
	return err == nil
}

func (b *bucket) Read(ctx context.Context, key Key) ([]byte, error) {
	if err := checkFileKey(key); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()

	// Core makes one plain request, where Client starts a goroutine for seeking.
	body, info, _, err := minio.Core{Client: b.client}.GetObject(ctx, b.name, b.prefix+string(key), minio.GetObjectOptions{})
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		return nil, notFound(b.Locate(key))
	}
	if err != nil {
		return nil, b.explain(ctx, "read", key, err)
	}
	defer body.Close()

	var data bytes.Buffer
	data.Grow(int(min(max(info.Size, 0), maxPreallocation)) + bytes.MinRead)
	if _, err := io.Copy(&data, body); err != nil {
		return nil, b.explain(ctx, "read", key, err)
	}
	return data.Bytes(), nil
}

func (b *bucket) List(ctx context.Context, folder Key) ([]Entry, error) {
	var entries []Entry
	err := b.list(ctx, folder, minio.ListObjectsOptions{Recursive: true}, func(key string, object minio.ObjectInfo) {
		// This leaves out the "name/" objects that consoles make for folders.
		if checkFileKey(Key(key)) == nil {
			entries = append(entries, Entry{Key: Key(key), Size: object.Size, Modified: object.LastModified})
		}
	})
	if err != nil {
		return nil, err
	}
	sortByKey(entries)
	return entries, nil
}

func (b *bucket) Folders(ctx context.Context, folder Key) ([]string, error) {
	var names []string
	err := b.list(ctx, folder, minio.ListObjectsOptions{}, func(key string, _ minio.ObjectInfo) {
		if key, isFolder := strings.CutSuffix(key, "/"); isFolder && Key(key) != folder && checkFileKey(Key(key)) == nil {
			names = append(names, path.Base(key))
		}
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// list passes what the server has below a folder to found, with its key in the store.
func (b *bucket) list(ctx context.Context, folder Key, options minio.ListObjectsOptions, found func(key string, object minio.ObjectInfo)) error {
	if err := checkFolderKey(folder); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, callLimit)
	defer cancel()

	options.Prefix, options.FetchOwner = b.prefix, new(false)
	if folder != "." {
		options.Prefix += string(folder) + "/"
	}
	for object := range b.client.ListObjectsIter(ctx, b.name, options) {
		if object.Err != nil {
			return b.explain(ctx, "list", folder, object.Err)
		}
		found(strings.TrimPrefix(object.Key, b.prefix), object)
	}
	// When its context ends, the iterator stops early and reports nothing.
	if ctx.Err() != nil {
		return b.explain(ctx, "list", folder, ctx.Err())
	}
	return nil
}
