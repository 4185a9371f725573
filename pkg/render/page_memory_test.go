package render

import (
	"bytes"
	"testing"
)

func TestPagesKeepTheirBytesWhileOtherDocumentsComeAndGo(t *testing.T) {
	var open, other pageMemory
	var kept [][]byte
	page := func(i int) []byte { return bytes.Repeat([]byte{byte(i)}, i*100) }
	for i := range 200 {
		kept = append(kept, open.clone(page(i)))
		other.clone(page(i + 1))
		other.release()
	}
	for i := range kept {
		if !bytes.Equal(kept[i], page(i)) {
			t.Fatalf("page %d has changed", i)
		}
	}
}
