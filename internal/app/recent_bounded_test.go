package app

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestABoundedCacheKeepsWhatWasUsedLastAndNoError(t *testing.T) {
	loaded := ""
	cache := newBoundedCache(2, time.Hour, func(_ context.Context, key rune) (rune, error) {
		if loaded += string(key); key == '!' {
			return 0, errors.New("storage is down")
		}
		return key, nil
	})
	for _, key := range "abacab!!b" {
		if value, err := cache.get(t.Context(), key); (err == nil) != (value == key) || len(cache.entries) > 2 {
			t.Fatalf("%c gives %c and %v, with %d kept", key, value, err, len(cache.entries))
		}
	}
	if loaded != "abcb!!" {
		t.Errorf("it loaded %s", loaded)
	}
}
