package pdf

import (
	"bytes"
	"testing"
)

func TestTheCacheGivesWhatDeflateDoesAndStaysSmall(t *testing.T) {
	var cache deflateCache
	data := make([]byte, maxCachedStreamBytes)
	for i := range 2 * maxCachedBytes / len(data) {
		data[i]++ // The caller's buffer changes, as a canvas's does.
		first, again := cache.deflate(data), cache.deflate(data)
		if !bytes.Equal(first, Deflate(data)) || &first[0] != &again[0] {
			t.Fatalf("stream %d differs from a fresh one, or was not kept", i)
		}
		if held := len(cache.byData) * len(data); held > maxCachedBytes+len(data) {
			t.Fatalf("the cache holds %d bytes", held)
		}
	}
}
