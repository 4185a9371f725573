package app

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestARecentValueIsLoadedOnceThoughTheFirstToAskLeaves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		loads := 0
		cache := newRecentCache(time.Second, func(ctx context.Context, _ string) (int, error) {
			loads++
			time.Sleep(time.Second)
			return loads, ctx.Err()
		})
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := cache.get(impatient, "a"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("the first gets %v", err)
		}
		expect := func(want int) {
			if got, err := cache.get(t.Context(), "a"); got != want || err != nil {
				t.Errorf("got %d and %v, want %d", got, err, want)
			}
		}
		var asking sync.WaitGroup
		for range 100 {
			asking.Go(func() { expect(1) })
		}
		asking.Wait()
		cache.forget("a")
		expect(2)
		time.Sleep(2 * time.Second)
		if _, _ = cache.get(t.Context(), "b"); len(cache.entries) != 1 {
			t.Errorf("%d values are kept", len(cache.entries))
		}
		expect(4)
	})
}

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
