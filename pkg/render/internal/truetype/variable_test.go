package truetype

import "testing"

// FuzzDefaultWeight checks that any fvar table gives a weight in range.
func FuzzDefaultWeight(f *testing.F) {
	f.Add([]byte("\x00\x01\x00\x00\x00\x10\x00\x02\x00\x01\x00\x14\x00\x00\x00\x00wght\x00\x64\x00\x00\x01\x90\x00\x00\x03\x84\x00\x00\x00\x00\x01\x00"))
	f.Fuzz(func(t *testing.T, fvar []byte) {
		if weight := defaultWeight(fvar); weight < 0 || weight > 1000 {
			t.Errorf("got the weight %d", weight)
		}
	})
}
