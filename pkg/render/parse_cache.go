package render

import (
	"crypto/sha256"
	"slices"
	"sync"
	"time"
)

const (
	// cachedFiles is enough for an order's front, back and cover, and one more.
	cachedFiles = 4
	cachedFor   = time.Minute
)

// A parseCache keeps what the last few files were parsed into, for a short while.
// Drafting an order, checking it and printing it each parse its files, often in one
// process, and a large picture takes seconds.
type parseCache[T any] struct {
	mu      sync.Mutex
	entries []*parsedFile[T] // oldest first
}

type parsedFile[T any] struct {
	digest [sha256.Size]byte
	result func() (T, error)
}

// get returns what parse gives for the file with a digest. Callers that come at once
// wait for one call.
func (c *parseCache[T]) get(digest [sha256.Size]byte, parse func() (T, error)) (T, error) {
	return c.entry(digest, parse).result()
}

// peek is [parseCache.get] that adds nothing, so that only its caller holds what
// open gives.
func (c *parseCache[T]) peek(digest [sha256.Size]byte, open func() (T, error)) (T, error) {
	c.mu.Lock()
	e := c.find(digest)
	c.mu.Unlock()
	if e == nil {
		return open()
	}
	return e.result()
}

func (c *parseCache[T]) find(digest [sha256.Size]byte) *parsedFile[T] {
	for _, e := range c.entries {
		if e.digest == digest {
			return e
		}
	}
	return nil
}

func (c *parseCache[T]) entry(digest [sha256.Size]byte, parse func() (T, error)) *parsedFile[T] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.find(digest); e != nil {
		return e
	}
	if len(c.entries) == cachedFiles {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	e := &parsedFile[T]{digest, sync.OnceValues(parse)}
	c.entries = append(c.entries, e)
	time.AfterFunc(cachedFor, func() { c.forget(digest) })
	return e
}

func (c *parseCache[T]) forget(digest [sha256.Size]byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = slices.DeleteFunc(c.entries, func(e *parsedFile[T]) bool { return e.digest == digest })
}
