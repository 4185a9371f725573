package app

import "testing"

func TestLRUCacheForgetsWhatWasUsedLongestAgo(t *testing.T) {
	t.Parallel()
	c := lruCache[string, int]{limit: 10, weigh: func(weight int) int { return weight }}
	add := func(key string, weight int) { c.update(key, func(old int) int { return old + weight }) }
	add("a", 3)
	add("b", 3)
	add("c", 3)
	c.get("a")
	add("c", 2)
	if a, b, c := c.get("a"), c.get("b"), c.get("c"); a != 3 || b != 0 || c != 5 {
		t.Errorf("it holds %d, %d and %d", a, b, c)
	}
}
